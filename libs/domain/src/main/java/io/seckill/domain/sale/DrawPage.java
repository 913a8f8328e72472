package io.seckill.domain.sale;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.domain.json.KebabCaseEnum;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One page of a raffle's public record. It identifies entries by number, never by shopper.
 *
 * @param units the available units when the draw began
 * @param asOfSequence the last event that this page includes
 * @param pageCount the number of pages; their cursors count from 0
 */
@Schema(name = "DrawPage")
public record DrawPage(
    String seed,
    String seedHash,
    Map<String, Long> units,
    @JsonProperty("asOf") long asOfSequence,
    @JsonProperty("pages") long pageCount,
    List<Entry> items,
    @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String next) {

  /** {@code outcomeSequence} is the sequence number of the event that set {@code outcome}. */
  @Schema(name = "DrawPageEntry")
  public record Entry(
      @JsonProperty("entry") long entryNumber,
      Map<String, Long> units,
      Outcome outcome,
      @JsonProperty("step") long outcomeSequence) {}

  public enum Outcome implements KebabCaseEnum {
    WAITING,
    /** Withdrawn before the draw, which therefore does not list it. */
    WITHDRAWN,
    /** It became an order in the draw itself. */
    WON,
    /** It became an order later, with units that were released or added. */
    CALLED,
    /** Withdrawn after the draw. */
    LEFT
  }
}
