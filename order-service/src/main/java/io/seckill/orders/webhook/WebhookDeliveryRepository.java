package io.seckill.orders.webhook;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import io.seckill.domain.json.Json;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.orders.jdbc.SqlColumns;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The delivery queue and log. Any number of instances may claim deliveries concurrently. */
@Singleton
class WebhookDeliveryRepository implements PanacheRepositoryBase<WebhookDeliveryEntity, Long> {
  record Outcome(WebhookDelivery delivery, WebhookAttempt attempt) {}

  /** The delay after each failed attempt. When they are exhausted, the delivery has failed. */
  static final List<Duration> RETRY_DELAYS =
      List.of(
          ofSeconds(1),
          ofSeconds(5),
          ofSeconds(30),
          ofMinutes(2),
          ofMinutes(10),
          ofMinutes(30),
          ofHours(2),
          ofHours(5),
          ofHours(10),
          ofHours(24),
          ofHours(24));

  private static final String REQUEUE_UPDATE =
      "state = 'pending', failureCount = 0, nextAttemptAt = instant where endpointId = ?1";

  private final BulkSql sql;

  WebhookDeliveryRepository(BulkSql sql) {
    this.sql = sql;
  }

  List<WebhookDeliveryEntity> findDeliveriesBefore(
      String endpointId, List<String> states, long beforeNumber, int maxCount) {
    return find(
            "endpointId = ?1 and number < ?2 and state in ?3 order by number desc",
            endpointId,
            beforeNumber,
            states)
        .page(0, maxCount)
        .list();
  }

  /** Restarts the retry schedule of one delivery, and returns false if it does not exist. */
  boolean requeueDelivery(String endpointId, long number) {
    return update(REQUEUE_UPDATE + " and number = ?2", endpointId, number) > 0;
  }

  /**
   * Restarts the retry schedule of the undelivered messages that have failures, and returns their
   * count.
   */
  int requeueFailedDeliveries(String endpointId) {
    return update(REQUEUE_UPDATE + " and failureCount > 0 and state <> 'delivered'", endpointId);
  }

  /**
   * Claims due deliveries for 30 seconds, which exceeds the request timeout. If this instance
   * crashes, another one claims them afterwards.
   */
  List<WebhookDelivery> claimDueDeliveries(String endpointId, int maxCount) {
    return sql.queryList(
"""
with claimed as (
  update webhook_delivery set next_attempt_at = now() + interval '30 seconds'
  where endpoint = ? and number = any(array(
    select number from webhook_delivery where endpoint = ? and next_attempt_at <= now()
    order by next_attempt_at, number limit ? for update skip locked))
  returning *)
select * from claimed order by number
""",
        row ->
            new WebhookDelivery(
                endpointId,
                row.getLong("number"),
                row.getString("type"),
                row.getString("subject"),
                row.getLong("sequence"),
                row.getString("detail"),
                SqlColumns.readInstant(row, "occurred_at"),
                row.getInt("failure_count")),
        endpointId,
        endpointId,
        maxCount);
  }

  /** Keeps the last 20 attempts of each delivery, and schedules its retry with up to 10% jitter. */
  void recordOutcomes(String endpointId, List<Outcome> outcomes) {
    if (outcomes.isEmpty()) {
      return;
    }
    long[] numbers = SqlColumns.toLongArray(outcomes, outcome -> outcome.delivery().number());
    sql.update(
"""
update webhook_delivery old
set state = new.state, failure_count = old.failure_count + (new.state <> 'delivered')::int,
    next_attempt_at = now() + new.delay_millis * interval '1 millisecond' * (1 + random() / 10),
    attempts = (case when jsonb_array_length(attempts) < 20 then attempts else attempts - 0 end)
               || new.attempt
from unnest(?::bigint[], ?::text[], ?::text[]::bigint[], ?::text[]::jsonb[])
     new (number, state, delay_millis, attempt)
where old.endpoint = ? and old.number = new.number and old.number = any(?::bigint[])
""",
        numbers,
        SqlColumns.toTextArray(outcomes, WebhookDeliveryRepository::getNextState),
        SqlColumns.toTextArray(outcomes, WebhookDeliveryRepository::getRetryDelayMillis),
        SqlColumns.toTextArray(outcomes, outcome -> Json.toText(outcome.attempt())),
        endpointId,
        numbers);
  }

  /**
   * Deletes a batch of deliveries that have expired or whose endpoint is deleted, and returns
   * whether more may remain.
   */
  boolean deleteObsoleteBatch() {
    return sql.update(
"""
delete from webhook_delivery where ctid = any(array(
  select ctid from webhook_delivery
  where endpoint not in (select id from webhook_endpoint)
     or (state = 'delivered' and occurred_at < now() - interval '30 days')
  limit 50000))
""")
        > 0;
  }

  private static String getNextState(Outcome outcome) {
    if (outcome.attempt().isSuccessful()) {
      return "delivered";
    }
    return getRetryDelayMillis(outcome) == null ? "failed" : "pending";
  }

  private static @Nullable Long getRetryDelayMillis(Outcome outcome) {
    int failureCount = outcome.delivery().failureCount();
    return outcome.attempt().isSuccessful() || failureCount >= RETRY_DELAYS.size()
        ? null
        : RETRY_DELAYS.get(failureCount).toMillis();
  }
}
