package io.seckill.domain.sale;

import static java.util.Objects.requireNonNull;

import io.seckill.domain.crypto.Sha256;
import io.seckill.domain.json.KebabCaseEnum;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A sale's raffle. An entry's rank depends only on the seed and the entry number, not on the
 * content or timing of a request.
 *
 * @param drawAt when entries close, in epoch milliseconds
 * @param units the available units when the draw began; empty until then
 */
public record Raffle(long drawAt, Stage stage, Map<String, Long> units) {
  /** 13 hex digits are 52 bits, which a sorted set's score represents exactly. */
  private static final int RANK_DIGITS = 13;

  public enum Stage implements KebabCaseEnum {
    ENTERING,
    /** Orders are being created for the winners, one page at a time. */
    DRAWING,
    DRAWN
  }

  /** The public fields of a raffle. {@code seed} is null while entries are accepted. */
  @Schema(name = "RaffleShown")
  public record PublicView(Instant drawAt, Stage stage, String seedHash, @Nullable String seed) {
    public static @Nullable PublicView of(SaleState sale) {
      AdmissionPolicy admission = sale.definition().admission();
      Raffle raffle = admission.raffle();
      if (raffle == null) {
        return null;
      }
      String seed = requireNonNull(admission.seed());
      boolean ended = sale.status().stage().compareTo(SaleStatus.Stage.ENDED) >= 0;
      return new PublicView(
          Instant.ofEpochMilli(raffle.drawAt()),
          raffle.stage(),
          Sha256.digestToHex(seed),
          raffle.stage() == Stage.ENTERING && !ended ? null : seed);
    }
  }

  /**
   * Returns the rank of an entry; lower wins first. It is above 0, the initial waitlist offer
   * cursor.
   */
  public static long computeRank(String seed, long entryNumber) {
    return 1
        + HexFormat.fromHexDigitsToLong(
            Sha256.digestToHex(seed + ":" + entryNumber), 0, RANK_DIGITS);
  }
}
