package io.seckill.launcher.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.launcher.LauncherException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The address and credentials of a Postgres database.
 *
 * @param location {@code HOST:PORT/NAME}, with any options after a question mark
 */
public record PostgresUrl(String location, String user, String password) {
  private static final Pattern URL =
      Pattern.compile(
          "postgres(?:ql)?://(?<user>[^:@/]+)(?::(?<password>.*))?@(?<location>[^@/]+/[^@]+)");

  /**
   * Parses {@code url} as libpq does. The error message omits it, because it may hold a password.
   */
  public static PostgresUrl parse(String url) {
    Matcher parts = URL.matcher(url);
    if (!parts.matches()) {
      throw new LauncherException(
          "--postgres must look like postgresql://USER:PASSWORD@HOST:PORT/DATABASE");
    }
    String password = Objects.requireNonNullElse(parts.group("password"), "");
    return new PostgresUrl(
        parts.group("location"),
        decodeUrlComponent(parts.group("user")),
        decodeUrlComponent(password));
  }

  public String toLibpqUrl() {
    return "postgresql://"
        + encodeUrlComponent(user)
        + ":"
        + encodeUrlComponent(password)
        + "@"
        + location;
  }

  public String toJdbcUrl() {
    return "jdbc:postgresql://" + location;
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(toJdbcUrl(), user, password);
  }

  @Override
  public String toString() {
    return user + "@" + location.replaceFirst("\\?.*", "");
  }

  private static String decodeUrlComponent(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw new LauncherException("in --postgres, write a percent sign as %25");
    }
  }

  private static String encodeUrlComponent(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
