package io.seckill.redis.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;

/** A Lua script and its SHA-1 digest, for {@code EVALSHA}. */
public record LuaScript(String source, String sha1) {
  public static LuaScript of(String source) {
    return new LuaScript(source, computeSha1(source.getBytes(UTF_8)));
  }

  /** Returns the digest as {@code redis.sha1hex} does. */
  public static String computeSha1(byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(bytes));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
