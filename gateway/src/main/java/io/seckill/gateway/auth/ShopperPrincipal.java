package io.seckill.gateway.auth;

import io.seckill.domain.json.KebabCaseEnum;
import io.seckill.domain.shopper.ShopperIds;
import java.security.Principal;

/**
 * An authenticated shopper.
 *
 * @param shopperId the internal id, which is safe in a Redis key; see {@link ShopperIds}
 */
public record ShopperPrincipal(String shopperId, Kind kind) implements Principal {
  /** How the shopper was authenticated. */
  public enum Kind implements KebabCaseEnum {
    /** With a token that the shop requested from the admin API. */
    MINTED,
    /** With a JWT of the shop's OpenID Connect provider. */
    OPENID,
    /** With a built-in account whose e-mail address is confirmed. */
    CONFIRMED,
    /** With a built-in account whose e-mail address is not confirmed. */
    UNCONFIRMED;

    public static Kind ofAccount(boolean confirmed) {
      return confirmed ? CONFIRMED : UNCONFIRMED;
    }
  }

  @Override
  public String getName() {
    return shopperId;
  }
}
