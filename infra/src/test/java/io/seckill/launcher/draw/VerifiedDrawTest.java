package io.seckill.launcher.draw;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.seckill.launcher.LauncherException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerifiedDrawTest {
  private static final String PAGE_PREFIX =
      """
      {"seed": "seed", "units": {"A": 2}, "pages": 2,
       "seedHash": "19b25856e1c150ca834cffc8b59b23adbd0ec0389e58eb22b3b64768098d002b",
      """;

  /**
   * By {@code sha256sum}, this seed ranks the entries 5, 3, 1, 2, 4. Entry 3 requests more than the
   * remaining stock.
   */
  private static final String[] PAGES = {
    PAGE_PREFIX
        + """
        "asOf": 30, "items": [
          {"entry": 1, "units": {"A": 1}, "outcome": "won", "step": 11},
          {"entry": 2, "units": {"A": 1}, "outcome": "called", "step": 20},
          {"entry": 3, "units": {"A": 2}, "outcome": "waiting", "step": 3}]}
        """,
    PAGE_PREFIX
        + """
        "asOf": 50, "items": [
          {"entry": 4, "units": {"A": 1}, "outcome": "called", "step": 25},
          {"entry": 5, "units": {"A": 1}, "outcome": "won", "step": 10}]}
        """
  };

  @Test
  void acceptsAValidDraw() throws Exception {
    VerifiedDraw draw = verifyWithReplacement("", "");
    assertThat(draw.formatSummary()).isEqualTo("of 5 entries, 2 won and 2 had a later turn");
    assertThat(draw.describeEntry(3)).isEqualTo("Entry 3 has rank 2: waiting.");
    assertThatThrownBy(() -> draw.describeEntry(6)).hasMessage("entry 6 is not in the draw");
  }

  @Test
  void acceptsAPromotionThatSkipsAWithdrawnEntry() throws Exception {
    assertThat(
            verifyWithReplacement("\"called\", \"step\": 20", "\"left\", \"step\": 20")
                .describeEntry(4))
        .contains("called");
  }

  @Test
  void acceptsAPromotionAfterAnEarlierPageWasRead() throws Exception {
    String[] pages = {PAGES[0].replace("called", "waiting"), PAGES[1].replace("25}", "31}")};
    assertThat(
            VerifiedDraw.verifyRecord(
                    PublishedDrawRecord.readPages(
                        page -> new ObjectMapper().readTree(pages[(int) page])))
                .describeEntry(4))
        .contains("called");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "seed": "seed" | "seed": "other" | the seed does not have the hash
          "won", "step": 11 | "waiting", "step": 1 | entry 1 should have won
          "called", "step": 25 | "won", "step": 12 | entry 4 won, but should not have
          "called", "step": 20 | "waiting", "step": 2 | entry 4 had a turn before entry 2
          "step": 20 | "step": 26 | entry 4 had a turn before entry 2
          "entry": 4 | "entry": 3 | wrong "entry"
          "entry": 4 | "entry": "4" | wrong "entry"
          "waiting" | "lucky" | wrong "outcome"
          {"A": 1} | {"A": -1} | wrong "units"
          "asOf": 50 | "seed": "other", "asOf": 50 | wrong "seed"
          "items" | "things" | wrong "items"
          "pages" | "leaves" | wrong "pages"
          """)
  void rejectsATamperedRecord(String original, String tampered, String errorMessage) {
    assertThatThrownBy(() -> verifyWithReplacement(original, tampered))
        .isInstanceOf(LauncherException.class)
        .hasMessageContaining(errorMessage);
  }

  private static VerifiedDraw verifyWithReplacement(String original, String tampered)
      throws Exception {
    return VerifiedDraw.verifyRecord(
        PublishedDrawRecord.readPages(
            page -> new ObjectMapper().readTree(PAGES[(int) page].replace(original, tampered))));
  }
}
