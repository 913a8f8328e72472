package io.seckill.gateway.waitingroom;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Derives shopper hashes and admission passes from a waiting room's secret seed. Thread-safe. */
final class WaitingRoomKey {
  private final String seed;
  private final Mac mac;

  WaitingRoomKey(String seed) {
    this.seed = seed;
    try {
      mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(seed.getBytes(UTF_8), mac.getAlgorithm()));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
    mac.update(new byte[0]); // Hashes the key's first block once, and not in every clone.
  }

  boolean hasSeed(String otherSeed) {
    return seed.equals(otherSeed);
  }

  /**
   * Returns the shopper's pseudonym in the log, which is also the sort key of the shuffle. It is
   * never 0.
   */
  long hashShopperId(String shopperId) {
    return ByteBuffer.wrap(computeHmac("mark " + shopperId)).getLong() | 1;
  }

  /** Returns {@code EXPIRY.SIGNATURE}, valid for one shopper in one sale. */
  String issuePass(String shopperId, long expiresAtMillis) {
    return signPass(shopperId, Long.toString(expiresAtMillis));
  }

  boolean isValidPass(String shopperId, String pass, long nowMillis) {
    int separatorIndex = pass.indexOf('.');
    return separatorIndex > 0
        && MessageDigest.isEqual(
            signPass(shopperId, pass.substring(0, separatorIndex)).getBytes(UTF_8),
            pass.getBytes(UTF_8))
        && nowMillis < Long.parseLong(pass, 0, separatorIndex, 10);
  }

  private String signPass(String shopperId, String expiry) {
    return expiry
        + "."
        + Base64.getUrlEncoder()
            .withoutPadding()
            .encodeToString(computeHmac("pass " + shopperId + " " + expiry));
  }

  private byte[] computeHmac(String text) {
    try {
      return ((Mac) mac.clone()).doFinal(text.getBytes(UTF_8));
    } catch (CloneNotSupportedException e) {
      throw new IllegalStateException(e);
    }
  }
}
