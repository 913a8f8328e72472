package io.seckill.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads the log and snapshot files that release 0.1.0 wrote. Never regenerate them. */
class EngineFileFormatTest {
  private static final Path GOLDEN_FILES = Path.of("src/test/resources/io/seckill/engine/golden");

  @TempDir Path dataDirectory;

  @ParameterizedTest
  @ValueSource(strings = {"log", "compacted", "dump"})
  void loadsEveryDataTypeFromTheFilesOfTheRelease(String layout) throws IOException {
    try (Stream<Path> files = Files.list(GOLDEN_FILES.resolve(layout))) {
      for (Path file : files.toList()) {
        Files.copy(file, dataDirectory.resolve(file.getFileName()));
      }
    }
    try (Engine engine = EmbeddedEngineFixture.startEngineInDirectory(dataDirectory);
        TranscriptRunner transcript = new TranscriptRunner(engine.getPort())) {
      transcript.runLines(Files.readString(GOLDEN_FILES.resolve("expected.txt")));
    }
  }
}
