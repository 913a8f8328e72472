package io.seckill.engine;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Starts a new engine and one client for each test. */
abstract class EmbeddedEngineFixture {
  @TempDir Path dataDirectory;
  Engine engine;
  RespTestClient client;
  TranscriptRunner transcript;

  @BeforeEach
  void startEngineWithDefaults() {
    startEngine();
  }

  static Engine startEngineInDirectory(Path dataDirectory, String... options) {
    return Engine.start(
        Stream.concat(
                Stream.of("--port", "0", "--dir", dataDirectory.toString()), Stream.of(options))
            .toArray(String[]::new));
  }

  void startEngine(String... options) {
    engine = startEngineInDirectory(dataDirectory, options);
    transcript = new TranscriptRunner(engine.getPort());
    client = transcript.getClient(1);
  }

  @AfterEach
  void stopEngine() {
    transcript.close();
    engine.close();
  }

  void restartEngine(String... options) {
    stopEngine();
    startEngine(options);
  }

  /** See {@link TranscriptRunner}. */
  void runTranscript(String lines) {
    transcript.runLines(lines);
  }

  String evalScript(String script) {
    return client.callCommand("EVAL", script, "0");
  }
}
