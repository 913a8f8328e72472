package io.seckill.domain.shopper;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.Locale;

/**
 * A built-in account, as stored in Redis and Postgres.
 *
 * @param passwordHash in the modular crypt format, which names its algorithm and cost
 * @param securityStamp random, and new with each password; sessions and mailed links are tied to it
 * @param createdAt in epoch milliseconds
 */
public record Account(
    @JsonProperty("shopper") String shopperId,
    String email,
    boolean confirmed,
    String passwordHash,
    @JsonProperty("stamp") String securityStamp,
    long createdAt) {
  /**
   * Returns the lookup id for {@code email}: a digest of its normalised form, so that no Redis key
   * contains the address.
   */
  public static String computeLoginId(String email) {
    String normalized =
        Normalizer.normalize(email.strip(), Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(normalized.getBytes(UTF_8));
      return HexFormat.of().formatHex(digest, 0, 20);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  public String getLoginId() {
    return computeLoginId(email);
  }

  public Account withConfirmedEmail() {
    return new Account(shopperId, email, true, passwordHash, securityStamp, createdAt);
  }

  public Account withPassword(String hash, String newSecurityStamp) {
    return new Account(shopperId, email, confirmed, hash, newSecurityStamp, createdAt);
  }

  @Override
  public String toString() {
    return shopperId;
  }
}
