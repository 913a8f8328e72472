package io.seckill.domain.shopper;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.domain.error.Validation;
import io.seckill.domain.json.KebabCaseEnum;
import java.net.URLDecoder;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Internal shopper ids. A minted id is the shop's own id, percent-encoded for use in keys and
 * paths. Ids of other origins contain a colon, which encoding never produces, so they cannot
 * collide with a minted id. Display ids can collide, so the API pairs them with their origin.
 */
public final class ShopperIds {
  public enum Origin implements KebabCaseEnum {
    MINTED,
    ACCOUNT,
    OPENID,
    ERASED;

    private final String prefix = toText() + ":";
  }

  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private ShopperIds() {}

  public static String fromMintedId(String mintedId) {
    StringBuilder encoded = new StringBuilder(mintedId.length());
    for (byte b : mintedId.getBytes(UTF_8)) {
      if ((b > 0 && Character.isLetterOrDigit(b)) || b == '.' || b == '_' || b == '-') {
        encoded.append((char) b);
      } else {
        encoded.append('%').append(HEX.toHexDigits(b));
      }
    }
    return encoded.toString();
  }

  public static String fromOpenIdSubject(String subject) {
    return Origin.OPENID.prefix + fromMintedId(subject);
  }

  public static String generateAccountId() {
    return Origin.ACCOUNT.prefix + UUID.randomUUID();
  }

  /** Returns a random id that replaces an erased shopper's id in their orders. */
  public static String generateAlias() {
    return Origin.ERASED.prefix + UUID.randomUUID();
  }

  /** Returns a minted id as the shop gave it, and any other id with its origin prefix. */
  public static String toDisplayId(String shopperId) {
    return URLDecoder.decode(shopperId, UTF_8);
  }

  public static Origin getOrigin(String shopperId) {
    for (Origin origin : Origin.values()) {
      if (shopperId.startsWith(origin.prefix)) {
        return origin;
      }
    }
    return Origin.MINTED;
  }

  /**
   * Returns the internal id for {@code displayId}. An ambiguous id is rejected unless {@code kind}
   * gives its origin.
   */
  public static String parseDisplayId(String displayId, @Nullable String kind) {
    Origin prefixOrigin = getOrigin(displayId);
    if (prefixOrigin == Origin.MINTED ? kind == null : Origin.MINTED.toText().equals(kind)) {
      return fromMintedId(Validation.requireText("id", displayId, 128));
    }
    Validation.require(
        prefixOrigin.toText().equals(kind),
        "kind",
        "must be minted"
            + (prefixOrigin == Origin.MINTED ? "" : " or " + prefixOrigin.toText())
            + " for this id");
    return prefixOrigin == Origin.MINTED
        ? parseDisplayId(displayId, null)
        : prefixOrigin.prefix
            + fromMintedId(
                Validation.requireText("id", displayId, 300)
                    .substring(prefixOrigin.prefix.length()));
  }
}
