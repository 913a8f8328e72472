package io.seckill.engine;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the files in {@code transcripts/} against the engine, and against Redis to validate them.
 */
class EngineTranscriptsTest {
  private static final List<String> TOPICS =
      List.of(
          "blocking", "connections", "messages", "scripts", "streams", "transactions", "values");

  @TempDir Path directory;

  @TestFactory
  Stream<DynamicTest> engineReturnsTheExpectedReplies() {
    return createTests(
        lines -> {
          try (Engine engine =
              EmbeddedEngineFixture.startEngineInDirectory(
                  Files.createTempDirectory(directory, "engine"))) {
            runTranscript(engine.getPort(), lines);
          }
        });
  }

  @Tag("outside")
  @TestFactory
  Stream<DynamicTest> redis72ReturnsTheExpectedReplies() {
    return createTests(
        lines -> {
          try (ServerProcess redis =
              ServerProcess.startRedis(
                  ServerProcess.REDIS_72, Files.createTempDirectory(directory, "redis"))) {
            runTranscript(redis.port, lines);
          }
        });
  }

  /** Each transcript runs on a new server, so that none depends on the ones before it. */
  private static Stream<DynamicTest> createTests(ThrowingConsumer<String> runner) {
    return TOPICS.stream()
        .flatMap(
            topic ->
                Stream.of(
                        String.join(
                                "\n",
                                RandomRedisCommandGenerator.readResourceLines(
                                    "transcripts/" + topic + ".txt"))
                            .split("(?m)^= "))
                    .skip(1))
        .map(text -> text.split("\n", 2))
        .map(parts -> DynamicTest.dynamicTest(parts[0], () -> runner.accept(parts[1])));
  }

  private static void runTranscript(int port, String lines) {
    try (TranscriptRunner transcript = new TranscriptRunner(port)) {
      transcript.runLines(lines);
    }
  }
}
