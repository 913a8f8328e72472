package io.seckill.inventory.operator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.panache.common.Sort;
import io.quarkus.runtime.StartupEvent;
import io.seckill.domain.admin.AuditLogEntry;
import io.seckill.domain.json.Json;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.outbox.OutboxReader;
import io.seckill.runtime.concurrent.BackgroundLoops;
import io.seckill.runtime.http.Page;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves audit log entries from their Redis outbox to Postgres, and lists them. Safe on concurrent
 * instances; its methods block.
 */
@Singleton
final class AuditLogService {
  private static final int BATCH_SIZE = 500;
  private static final Duration POLL_INTERVAL = Duration.ofSeconds(2);

  /** Sorts after every entry id. */
  private static final String FIRST_PAGE_CURSOR = "z";

  /**
   * An entry arrives twice, in either order: without its status, and with it. The latter is kept.
   */
  private static final String UPSERT_SQL =
      """
      insert into inventory.audit_log (id, entry) values (?1, ?2)
      on conflict (id) do update set entry = excluded.entry where ?3
      """;

  private final OutboxReader outbox;

  AuditLogService(RedisClient redis) {
    this.outbox = OutboxReader.ofSet(redis, AuditLogEntry.OUTBOX_KEY);
  }

  void startLoop(@Observes StartupEvent event, BackgroundLoops loops) {
    loops.start("audit-log-outbox", POLL_INTERVAL, this::drainOutboxBatch);
  }

  /** Drains one batch first, so that the page includes the caller's latest requests. */
  Page<AuditLogEntry> listEntries(@Nullable String beforeId, int pageSize) {
    drainOutboxBatch();
    List<AuditLogEntity> entities =
        AuditLogEntity.<AuditLogEntity>find(
                "id < ?1", Sort.descending("id"), requireNonNullElse(beforeId, FIRST_PAGE_CURSOR))
            .range(0, pageSize)
            .list();
    return Page.of(entities, pageSize, entity -> entity.id).map(entity -> parseEntry(entity.entry));
  }

  /** Returns true if the outbox may have more entries. */
  private boolean drainOutboxBatch() {
    List<byte[]> entries = outbox.readEntries(BATCH_SIZE);
    if (!entries.isEmpty()) {
      // The JSON starts with the id, so concurrent writers lock rows in the same order.
      QuarkusTransaction.requiringNew()
          .run(
              () ->
                  entries.stream()
                      .map(json -> new String(json, UTF_8))
                      .sorted()
                      .forEach(AuditLogService::upsertEntry));
      outbox.acknowledge(entries);
    }
    return entries.size() == BATCH_SIZE;
  }

  private static void upsertEntry(String json) {
    AuditLogEntry entry = parseEntry(json);
    AuditLogEntity.getEntityManager()
        .createNativeQuery(UPSERT_SQL)
        .setParameter(1, entry.id())
        .setParameter(2, json)
        .setParameter(3, entry.status() != null)
        .executeUpdate();
  }

  private static AuditLogEntry parseEntry(String json) {
    return Json.read(json.getBytes(UTF_8), AuditLogEntry.class);
  }
}
