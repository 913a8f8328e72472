package io.seckill.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.engine.config.ConfigOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Verifies {@code docs/engine.md} against the engine. */
class EngineManualTest extends EmbeddedEngineFixture {
  private static String readManual() throws IOException {
    return Files.readString(Path.of("../docs/engine.md"));
  }

  static Stream<Arguments> readExamples() throws IOException {
    return Pattern.compile("### (.*)[^#]*?```redis\n([^`]*)```")
        .matcher(readManual())
        .results()
        .map(example -> Arguments.of(example.group(1), example.group(2)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("readExamples")
  void returnsTheDocumentedRepliesForEachExample(String title, String lines) {
    assertThat(lines).as(title).contains(" -> ");
    runTranscript(lines);
  }

  @Test
  void listsEveryCommandAndEveryEffectiveOption() throws IOException {
    List<String> words = List.of(readManual().split("[^\\w-]+", -1));
    assertThat(client.callCommandForItems("COMMAND", "LIST"))
        .map(name -> name.toString().replaceFirst("\\|.*", "").toUpperCase(Locale.ROOT))
        .isSubsetOf(words);
    assertThat(ConfigOption.getOptionsByName().values())
        .filteredOn(option -> option.mode() != ConfigOption.Mode.IGNORED)
        .map(ConfigOption::getName)
        .filteredOn(name -> !name.matches("tls-.*|.*-(listpack|intset)-.*"))
        .isSubsetOf(words);
  }
}
