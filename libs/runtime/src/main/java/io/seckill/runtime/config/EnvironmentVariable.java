package io.seckill.runtime.config;

import io.seckill.runtime.webhook.WebhookSigner;
import java.net.URI;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The services' environment variables and their formats. Quarkus converts a misspelt {@code true}
 * to false, and detects some other invalid values only on first use.
 */
enum EnvironmentVariable {
  ACCOUNTS(Format.BOOLEAN),
  ADDRESS_RATE(Format.POSITIVE_LONG),
  ADMIN_TOKEN(Format.ANY),
  ADVERTISED_ADDRESS(Format.ANY),
  ALLOW_LOSSY_STORE(Format.BOOLEAN),
  DNS_SERVERS(Format.ANY),
  INVENTORY_SERVICE(Format.INSTANCES),
  KAFKA(Format.ANY),
  LOG_REQUESTS(Format.BOOLEAN),
  MAX_BACKLOG(Format.POSITIVE_LONG),
  MAX_STREAMS(Format.NON_NEGATIVE_INT),
  METRICS_HOST(Format.ANY),
  METRICS_PORT(Format.PORT),
  OIDC_AUDIENCE(Format.ANY),
  OIDC_ISSUER(Format.ANY),
  OIDC_KEYS_URL(Format.ANY),
  ORDER_SERVICE(Format.INSTANCES),
  PAYMENT_SECRET(Format.WEBHOOK_KEYS),
  PUBLIC_URL(Format.HTTP_URL),
  SERVICE_SECRET(Format.ANY),
  SHOP_COLOR(Format.ANY),
  SHOP_LOGO(Format.ANY),
  SHOP_NAME(Format.ANY),
  SHOPPER_RATE(Format.POSITIVE_LONG),
  SIGN_INS_PER_MINUTE(Format.POSITIVE_LONG),
  TIME_ZONE(Format.ZONE),
  TOKEN_SECRET(Format.ANY),
  TRUSTED_PROXIES(Format.ANY),
  WAIT_FOR_REPLICAS(Format.BOOLEAN),
  WARM_UP_SECONDS(Format.NON_NEGATIVE_INT),
  WEBHOOK_ALLOWED_NETWORKS(Format.ANY);

  private static final String PREFIX = "SECKILL_";

  /** Variables that the Kafka client, the launcher and the admin clients read. */
  private static final String EXTERNAL_NAME_PATTERN = PREFIX + "(KAFKA_.*|JAR|JAVA_OPTS|URL)";

  private final Format format;

  EnvironmentVariable(Format format) {
    this.format = format;
  }

  String getVariableName() {
    return PREFIX + name();
  }

  /**
   * Returns an error message for each invalid value. Values are not quoted, since they may be
   * secrets.
   */
  static List<String> validate(Map<String, String> environment) {
    return Arrays.stream(values())
        .filter(
            variable ->
                !variable.format.accepts(environment.getOrDefault(variable.getVariableName(), "")))
        .map(variable -> variable.getVariableName() + " must be " + variable.format.description)
        .toList();
  }

  static List<String> findUnknownNames(Map<String, String> environment) {
    List<String> knownNames =
        Arrays.stream(values()).map(EnvironmentVariable::getVariableName).toList();
    return environment.keySet().stream()
        .filter(name -> name.startsWith(PREFIX))
        .filter(name -> !knownNames.contains(name) && !name.matches(EXTERNAL_NAME_PATTERN))
        .sorted()
        .toList();
  }

  @SuppressWarnings("ImmutableEnumChecker") // The predicates are stateless.
  private enum Format {
    /** Free text, or a value that the class that parses it validates at startup. */
    ANY("anything", value -> true),
    BOOLEAN("true or false", value -> value.matches("(?i)true|false")),
    NON_NEGATIVE_INT("a whole number from 0 to 2147483647", value -> Integer.parseInt(value) >= 0),
    POSITIVE_LONG("a whole number above 0", value -> Long.parseLong(value) > 0),
    PORT("a port from 1 to 65535", Format::isPort),
    ZONE("a time zone such as Europe/Paris", value -> ZoneId.of(value) != null),
    HTTP_URL(
        "a URL that starts with http:// or https://",
        value -> value.matches("https?://.*") && URI.create(value).getRawAuthority() != null),
    INSTANCES(
        "HOST:PORT,HOST:PORT or dns:NAME:PORT",
        value ->
            splitList(value)
                .allMatch(address -> address.matches("(dns:)?([\\w.-]+|\\[.+])(:\\d+)?"))),
    WEBHOOK_KEYS(
        "whsec_ and then Base64",
        value -> !splitList(value).map(WebhookSigner::new).toList().isEmpty());

    private final String description;
    private final Predicate<String> predicate;

    Format(String description, Predicate<String> predicate) {
      this.description = description;
      this.predicate = predicate;
    }

    boolean accepts(String value) {
      try {
        return value.isEmpty() || predicate.test(value);
      } catch (IllegalArgumentException | DateTimeException e) {
        return false;
      }
    }

    private static boolean isPort(String value) {
      int port = Integer.parseInt(value);
      return port > 0 && port <= 65_535;
    }

    private static Stream<String> splitList(String list) {
      return Arrays.stream(list.split(",", -1)).map(String::strip).filter(part -> !part.isEmpty());
    }
  }
}
