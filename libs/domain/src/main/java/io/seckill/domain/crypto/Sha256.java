package io.seckill.domain.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;

/** Computes SHA-256 digests in lower-case hexadecimal, the format of {@code sha256sum}. */
public final class Sha256 {
  private Sha256() {}

  public static String digestToHex(String text) {
    return digestToHex(text.getBytes(UTF_8));
  }

  public static String digestToHex(byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
