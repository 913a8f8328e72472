package io.seckill.orders.query;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.outbox.IngestBarrier;
import io.seckill.orders.repository.NumericCursor;
import io.seckill.orders.repository.SaleHistoryEntity;
import io.seckill.orders.repository.SaleHistoryRepository;
import io.seckill.orders.repository.SaleRepository;
import io.seckill.runtime.http.Page;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** A sale's lifecycle transitions, stock moves and rebuilds, oldest first. */
@Path("/api/admin/sales/{sale}/history")
@RunOnVirtualThread
public final class SaleHistoryResource {
  /**
   * {@code units} is negative for a withdrawal. {@code endsAt} is the sale's end after the action.
   */
  @Schema(name = "HistoryEntry")
  public record SaleHistoryEntry(
      @JsonProperty("at") Instant occurredAt,
      String action,
      long sequence,
      @Nullable Instant endsAt,
      @Nullable String sku,
      @Nullable Long units) {}

  private final Transactions transactions;
  private final SaleHistoryRepository history;
  private final IngestBarrier barrier;

  SaleHistoryResource(
      Transactions transactions, SaleHistoryRepository history, IngestBarrier barrier) {
    this.transactions = transactions;
    this.history = history;
    this.barrier = barrier;
  }

  @GET
  public Page<SaleHistoryEntry> listHistory(
      @RestPath("sale") String saleId,
      @RestQuery @Nullable String cursor,
      @RestQuery @Nullable String limit) {
    int pageSize = Page.parseLimit(limit);
    long afterNumber = NumericCursor.parse(cursor, 0);
    boolean isCurrent = barrier.tryAwaitSaleApplied(saleId);
    List<SaleHistoryEntity> entries =
        transactions.call(
            () -> {
              if (!history.hasEntries(saleId)) {
                throw isCurrent
                    ? SaleRepository.createNotFoundException(saleId)
                    : IngestBarrier.createLagException(saleId);
              }
              return history.findEntriesAfter(saleId, afterNumber, pageSize + 1);
            });
    return Page.of(entries, pageSize, entry -> Long.toString(entry.number))
        .map(
            entry ->
                new SaleHistoryEntry(
                    entry.occurredAt,
                    entry.action,
                    entry.sequence,
                    entry.endsAt,
                    entry.sku,
                    entry.units));
  }
}
