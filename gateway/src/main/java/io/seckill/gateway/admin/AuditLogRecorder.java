package io.seckill.gateway.admin;

import static io.vertx.redis.client.Command.SADD;

import io.seckill.domain.admin.AuditLogEntry;
import io.seckill.domain.json.Json;
import io.seckill.gateway.auth.OperatorPrincipal;
import io.seckill.redis.client.RedisClient;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Records each admin request that changes state or exports personal data. Entries go to an outbox
 * in Redis, so a Postgres outage blocks neither the audit log nor the operator.
 */
@Singleton
final class AuditLogRecorder {
  private static final Logger LOG = Logger.getLogger(AuditLogRecorder.class);
  private static final Pattern PERSONAL_DATA_PATH =
      Pattern.compile("account/?|shoppers/.*|.*\\.csv/?");
  private static final int MAX_PATH_LENGTH = 300;

  private final RedisClient redis;
  private final Clock clock;

  AuditLogRecorder(RedisClient redis, Clock clock) {
    this.redis = redis;
    this.clock = clock;
  }

  /** Writes the entry now and again with the response status, so an aborted request is logged. */
  void recordRequest(RoutingContext context, OperatorPrincipal operator, String relativePath) {
    HttpMethod method = context.request().method();
    // A shop mints a token for each visit of each user, which would flood the log.
    boolean isTokenMinting = operator.isAdmin() && relativePath.equals("shopper-tokens");
    if (isTokenMinting
        || (method.equals(HttpMethod.GET) && !PERSONAL_DATA_PATH.matcher(relativePath).matches())) {
      return;
    }
    Instant now = clock.instant();
    String entryId =
        "%011d%09d-%08x"
            .formatted(now.getEpochSecond(), now.getNano(), ThreadLocalRandom.current().nextInt());
    AuditLogEntry entry =
        new AuditLogEntry(
            entryId,
            now.truncatedTo(ChronoUnit.MILLIS),
            operator.name(),
            method.name(),
            toLoggedPath(relativePath, context.request().query()),
            null);
    writeEntry(entry);
    context.addHeadersEndHandler(
        ignored -> {
          String location = context.response().headers().get(HttpHeaders.LOCATION);
          writeEntry(
              entry.withResponse(
                  location == null
                      ? entry.path()
                      : location.replace(AdminRouteTable.PATH_PREFIX, ""),
                  context.response().getStatusCode()));
        });
  }

  private static String toLoggedPath(String relativePath, @Nullable String query) {
    if (relativePath.startsWith("shoppers/")) {
      return "shoppers/*"; // The log must not retain the id of an erased shopper.
    }
    if (relativePath.equals("products/import") && "dryRun=true".equals(query)) {
      return relativePath + "?" + query;
    }
    return relativePath.substring(0, Math.min(relativePath.length(), MAX_PATH_LENGTH));
  }

  private void writeEntry(AuditLogEntry entry) {
    String json = Json.toText(entry);
    redis
        .send(SADD, AuditLogEntry.OUTBOX_KEY, json)
        .onFailure(
            failure ->
                LOG.warnf(
                    "Failed to write an audit log entry to Redis (%s): %s",
                    failure.getMessage(), json));
  }
}
