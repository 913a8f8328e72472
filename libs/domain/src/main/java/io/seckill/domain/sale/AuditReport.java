package io.seckill.domain.sale;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/**
 * A comparison of Redis with Postgres, order by order, at one sequence number.
 *
 * @param backlog the number of committed events that Postgres has not applied
 * @param sealed whether Postgres has applied the seal
 * @param items the counts in Redis
 * @param postgresItems the counts summed from the order rows in Postgres
 * @param differences one sentence each; empty if balanced
 * @param rebuilds each restoration of the sale from Postgres after Redis lost data
 */
@Schema(name = "Audit")
public record AuditReport(
    SalePhase state,
    boolean balanced,
    long backlog,
    boolean sealed,
    List<Item> items,
    @JsonProperty("postgres") List<Item> postgresItems,
    List<String> differences,
    List<Rebuild> rebuilds) {

  @Schema(name = "AuditItem")
  public record Item(String sku, long total, long available, long held, long sold) {}

  /**
   * One restoration from Postgres.
   *
   * @param epoch the epoch that it ended
   * @param afterSequence the last event of that epoch that was kept
   * @param unrecoveredEvents later events that reached Postgres and were never applied
   * @param unrecoveredOrders the first of the orders that those events placed or changed
   * @param summary a description for the operator
   */
  @Schema(name = "AuditRebuild")
  public record Rebuild(
      Instant at,
      long epoch,
      long afterSequence,
      long unrecoveredEvents,
      List<String> unrecoveredOrders,
      String summary) {}

  public AuditReport withRebuild(Rebuild rebuild) {
    List<Rebuild> allRebuilds = Stream.concat(Stream.of(rebuild), rebuilds.stream()).toList();
    return new AuditReport(
        state, balanced, backlog, sealed, items, postgresItems, differences, allRebuilds);
  }

  public AuditReport withPhase(SalePhase phase) {
    return new AuditReport(
        phase, balanced, backlog, sealed, items, postgresItems, differences, rebuilds);
  }
}
