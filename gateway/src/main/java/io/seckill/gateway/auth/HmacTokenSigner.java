package io.seckill.gateway.auth;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Signs text with an expiry, as {@code EXPIRY.TEXT.SIGNATURE}. The text is not encrypted.
 * Verification costs one HMAC and no round trip. Thread-safe.
 */
public final class HmacTokenSigner {
  private static final String ALGORITHM = "HmacSHA256";
  private static final Base64.Encoder ENCODER = Base64.getUrlEncoder().withoutPadding();

  /** The first key signs and all keys verify, so that a secret can be rotated. */
  private final List<Mac> keys = new ArrayList<>();

  private final Clock clock;

  /** Keys are derived from {@code purpose}, so a token is invalid for any other purpose. */
  public HmacTokenSigner(List<String> secrets, String purpose, Clock clock)
      throws GeneralSecurityException {
    this.clock = clock;
    for (String secret : secrets) {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(secret.getBytes(UTF_8), ALGORITHM));
      mac.init(new SecretKeySpec(mac.doFinal(purpose.getBytes(UTF_8)), ALGORITHM));
      // Hashes the key's first block once, instead of in every clone.
      mac.update(new byte[0]);
      keys.add(mac);
    }
  }

  public String signText(String text, Instant expiry) {
    String payload = expiry.toEpochMilli() + "." + ENCODER.encodeToString(text.getBytes(UTF_8));
    return payload + "." + new String(computeSignature(keys.getFirst(), payload), US_ASCII);
  }

  /** Returns the signed text, or null if the signature is invalid or the token has expired. */
  public @Nullable String verifyToken(String token) {
    int signatureIndex = token.lastIndexOf('.');
    if (signatureIndex <= 0
        || !hasValidSignature(
            token.substring(0, signatureIndex), token.substring(signatureIndex + 1))) {
      return null;
    }
    int textIndex = token.indexOf('.');
    return Long.parseLong(token, 0, textIndex, 10) > clock.millis()
        ? new String(
            Base64.getUrlDecoder().decode(token.substring(textIndex + 1, signatureIndex)), UTF_8)
        : null;
  }

  private boolean hasValidSignature(String payload, String signature) {
    for (Mac key : keys) {
      if (MessageDigest.isEqual(computeSignature(key, payload), signature.getBytes(UTF_8))) {
        return true;
      }
    }
    return false;
  }

  private static byte[] computeSignature(Mac key, String payload) {
    try {
      return ENCODER.encode(((Mac) key.clone()).doFinal(payload.getBytes(UTF_8)));
    } catch (CloneNotSupportedException e) {
      throw new IllegalStateException(e);
    }
  }
}
