package io.seckill.runtime.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code Authorization: Bearer} header. */
public final class BearerHeader {
  private static final String SCHEME = "Bearer ";

  private BearerHeader() {}

  public static String format(String token) {
    return SCHEME + token;
  }

  /** Returns the token in {@code header}, or an empty string if there is none. */
  public static String parseToken(@Nullable String header) {
    return header != null && header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
        ? header.substring(SCHEME.length()).strip()
        : "";
  }

  /**
   * Whether the token in {@code header} is one of {@code secrets}. There are two during a rotation.
   */
  public static boolean containsAnySecret(@Nullable String header, List<String> secrets) {
    byte[] token = parseToken(header).getBytes(UTF_8);
    return token.length > 0
        && secrets.stream()
            .anyMatch(secret -> MessageDigest.isEqual(token, secret.getBytes(UTF_8)));
  }
}
