package io.seckill.launcher.redis;

import io.seckill.launcher.LauncherException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The address of a Redis deployment: one server, a Sentinel group or a Cluster.
 *
 * @param url the unmodified URL from the user
 * @param servers one URL per server, sentinel or seed node
 * @param master the Sentinel master name
 */
public record RedisAddress(String url, Kind kind, List<URI> servers, @Nullable String master) {
  public enum Kind {
    STANDALONE,
    SENTINEL,
    CLUSTER
  }

  private static final Pattern URL =
      Pattern.compile(
          "(?<scheme>rediss?)(?:-(?<kind>sentinel|cluster))?://(?<login>[^/]*@)?(?<hosts>[^@/?#]+)"
              + "(?<rest>(?:/\\d*)?(?:\\?[^#]*)?)(?:#(?<master>.+))?");
  private static final String FORMAT_ERROR =
      "--redis must look like redis://:PASSWORD@HOST:PORT, redis-cluster://:PASSWORD@HOST:PORT,…"
          + " or redis-sentinel://:PASSWORD@HOST:PORT,…#MASTER";

  /** The error message omits {@code url}, because it may hold a password. */
  public static RedisAddress parse(String url) {
    Matcher parts = URL.matcher(url);
    if (!parts.matches()) {
      throw new LauncherException(FORMAT_ERROR);
    }
    Kind kind =
        Kind.valueOf(Objects.toString(parts.group("kind"), "standalone").toUpperCase(Locale.ROOT));
    // The services take a comma-separated list, so commas must be escaped.
    String userInfo = Objects.toString(parts.group("login"), "").replace(",", "%2C");
    List<URI> servers =
        Arrays.stream(parts.group("hosts").split(",", -1))
            .map(
                host ->
                    parseServerUri(
                        parts.group("scheme") + "://" + userInfo + host + parts.group("rest")))
            .toList();
    if ((kind == Kind.STANDALONE && servers.size() > 1)
        || (kind == Kind.SENTINEL) != (parts.group("master") != null)) {
      throw new LauncherException(FORMAT_ERROR);
    }
    return new RedisAddress(url, kind, servers, parts.group("master"));
  }

  /** Returns the environment variables that configure a service's Redis client. */
  public Map<String, String> toEnvironment() {
    Map<String, String> environment = new HashMap<>();
    environment.put(
        "QUARKUS_REDIS_HOSTS",
        servers.stream().map(URI::toString).collect(Collectors.joining(",")));
    environment.put("QUARKUS_REDIS_CLIENT_TYPE", kind.name().toLowerCase(Locale.ROOT));
    if (master != null) {
      environment.put("QUARKUS_REDIS_MASTER_NAME", master);
    }
    return environment;
  }

  @Override
  public String toString() {
    return url.replaceFirst("//[^/]*@", "//").replaceFirst("\\?[^#]*", "");
  }

  private static URI parseServerUri(String url) {
    try {
      return new URI(url).parseServerAuthority();
    } catch (URISyntaxException e) {
      throw new LauncherException(
          FORMAT_ERROR + ", with any punctuation in the password percent-encoded");
    }
  }
}
