package io.seckill.runtime.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.domain.error.Rejection;
import io.seckill.domain.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

final class ProblemTest {
  @Test
  void everyVersion1ErrorKeepsItsCodeStatusAndTitle() throws IOException {
    assertThat(Files.readAllLines(Path.of("src/test/resources/formats/v1/problem.jsonl")))
        .isNotEmpty()
        .allSatisfy(
            line ->
                assertThat(
                        Json.toText(Problem.of(Json.read(line.getBytes(UTF_8), Rejection.class))))
                    .isEqualTo(line));
  }
}
