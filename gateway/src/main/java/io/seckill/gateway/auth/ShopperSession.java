package io.seckill.gateway.auth;

import io.seckill.domain.shopper.Account;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;

/**
 * One sign-in to a built-in account. The signed session cookie contains all components.
 *
 * @param securityStamp the account's security stamp at sign-in
 * @param loginId see {@link Account#getLoginId}
 * @param createdAtMillis in epoch milliseconds
 */
public record ShopperSession(
    String id,
    String securityStamp,
    String shopperId,
    String loginId,
    boolean confirmed,
    long createdAtMillis) {
  private static final SecureRandom RANDOM = new SecureRandom();

  /**
   * Returns a session id or security stamp. It has only 64 bits, since it need not be secret and
   * gateways keep many in memory.
   */
  public static String generateId() {
    return HexFormat.of().toHexDigits(RANDOM.nextLong());
  }

  static ShopperSession of(Account account, Instant createdAt) {
    return new ShopperSession(
        generateId(),
        account.securityStamp(),
        account.shopperId(),
        account.getLoginId(),
        account.confirmed(),
        createdAt.toEpochMilli());
  }

  static ShopperSession parse(String text) {
    String[] parts = text.split(" ", -1);
    return new ShopperSession(
        parts[0],
        parts[1],
        parts[2],
        parts[3],
        Boolean.parseBoolean(parts[4]),
        Long.parseLong(parts[5]));
  }

  String toText() {
    return String.join(
        " ",
        id,
        securityStamp,
        shopperId,
        loginId,
        String.valueOf(confirmed),
        String.valueOf(createdAtMillis));
  }

  ShopperPrincipal toPrincipal() {
    return new ShopperPrincipal(shopperId, ShopperPrincipal.Kind.ofAccount(confirmed));
  }
}
