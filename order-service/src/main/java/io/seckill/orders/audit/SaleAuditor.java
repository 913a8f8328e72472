package io.seckill.orders.audit;

import io.seckill.domain.json.KebabCaseEnum;
import io.seckill.domain.order.Order;
import io.seckill.domain.sale.AuditReport;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.Stock;
import io.seckill.orders.ingest.DeadLetterRepository;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.orders.repository.ItemCountsRepository;
import io.seckill.orders.repository.OrderRepository;
import io.seckill.orders.repository.SaleCheckpoint;
import io.seckill.orders.repository.SaleRepository;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.sale.SaleReader;
import io.seckill.redis.sale.SaleSnapshot;
import io.seckill.runtime.concurrent.Futures;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Compares a sale in Redis with a Postgres snapshot, at that snapshot's checkpoint. */
@Singleton
final class SaleAuditor {
  private record AllocatedUnits(String sku, Order.Allocation allocation, long units) {}

  private final RedisClient redis;
  private final BulkSql sql;
  private final SaleRepository sales;
  private final ItemCountsRepository items;
  private final OrderRepository orders;
  private final DeadLetterRepository deadLetters;
  private final RebuildReportQuery rebuildReports;

  SaleAuditor(
      RedisClient redis,
      BulkSql sql,
      SaleRepository sales,
      ItemCountsRepository items,
      OrderRepository orders,
      DeadLetterRepository deadLetters,
      RebuildReportQuery rebuildReports) {
    this.redis = redis;
    this.sql = sql;
    this.sales = sales;
    this.items = items;
    this.orders = orders;
    this.deadLetters = deadLetters;
    this.rebuildReports = rebuildReports;
  }

  /** Must run in a snapshot transaction. */
  AuditReport compareSale(String saleId) {
    // Postgres is read first, so Redis is behind it only if it has lost data.
    SaleCheckpoint checkpoint = sales.getCheckpoint(saleId);
    SaleState postgresState = sales.findState(saleId).orElse(null);
    SaleReader reader = new SaleReader(redis, saleId);
    SaleSnapshot snapshot = Futures.await(reader.readSnapshot(null));
    SaleState redisState = snapshot.sale();
    SaleState latestState = redisState == null ? postgresState : redisState;
    if (latestState == null) {
      throw SaleRepository.createNotFoundException(saleId);
    }
    Map<String, Stock> countedStock =
        postgresState == null ? Map.of() : sumOrderRows(saleId, postgresState);
    AuditDifferences differences = new AuditDifferences();
    long backlog = 0;
    if (redisState == null) {
      differences.addMessage("The engine does not have this sale.");
    } else if (isAtOrAfterCheckpoint(redisState.head(), checkpoint)) {
      backlog = redisState.head().sequence() - checkpoint.head().sequence();
      compareStock(
          redisState,
          backlog == 0 ? redisState.stock() : items.findReportedStock(saleId),
          countedStock,
          differences);
      if (backlog > 0) {
        deadLetters
            .findPersistentParkingReason(saleId, checkpoint.head())
            .ifPresent(
                reason ->
                    differences.addMessage(
                        "The events after "
                            + checkpoint.head().sequence()
                            + " are parked: "
                            + reason
                            + "."));
      }
      new OrderComparison(sql, orders, checkpoint, differences).compareOrders(reader);
    } else {
      differences.addMessage(
          "The engine has lost data: it is at commit "
              + redisState.head().toText()
              + ", which does not follow from "
              + checkpoint.head().toText()
              + " in Postgres.");
    }
    List<String> messages = differences.getMessages();
    return new AuditReport(
        latestState.getPhaseAt(snapshot.nowMillis()),
        messages.isEmpty(),
        backlog,
        checkpoint.sealed(),
        redisState == null ? List.of() : toReportItems(redisState.definition(), redisState.stock()),
        postgresState == null ? List.of() : toReportItems(postgresState.definition(), countedStock),
        messages,
        rebuildReports.findRebuilds(saleId));
  }

  private static boolean isAtOrAfterCheckpoint(Head redisHead, SaleCheckpoint checkpoint) {
    Head appliedHead = checkpoint.head();
    return !checkpoint.forked()
        && (redisHead.equals(appliedHead)
            || (redisHead.epoch() == appliedHead.epoch()
                && redisHead.sequence() > appliedHead.sequence()));
  }

  /**
   * Recomputes the stock from the order rows, independently of the counts that the triggers
   * maintain.
   */
  private Map<String, Stock> sumOrderRows(String saleId, SaleState postgresState) {
    Map<String, Stock> countedStock = new HashMap<>();
    postgresState
        .stock()
        .forEach((sku, stock) -> countedStock.put(sku, Stock.NONE.addUnits(stock.total())));
    sql.forEachRow(
"""
select sku, allocation, sum(quantity)
from (select coalesce(sealed_allocation, allocation) as allocation,
             unnest(skus) as sku, unnest(quantities) as quantity
      from sale_order where sale = ?) line
group by sku, allocation
""",
        row ->
            new AllocatedUnits(
                row.getString(1),
                KebabCaseEnum.parse(Order.Allocation.class, row.getString(2)),
                row.getLong(3)),
        sum ->
            countedStock.put(
                sum.sku(),
                countedStock
                    .getOrDefault(sum.sku(), Stock.NONE)
                    .moveUnits(sum.units(), Order.Allocation.NONE, sum.allocation())),
        saleId);
    return countedStock;
  }

  private static void compareStock(
      SaleState redisState,
      Map<String, Stock> redisStockAtCheckpoint,
      Map<String, Stock> countedStock,
      AuditDifferences differences) {
    Set<String> skus = new TreeSet<>(redisState.stock().keySet());
    skus.addAll(redisStockAtCheckpoint.keySet());
    skus.addAll(countedStock.keySet());
    for (String sku : skus) {
      if (!redisState.getStock(sku).isConserved()) {
        differences.addMessage(
            "The units of "
                + sku
                + " do not sum to the total in the engine: "
                + formatCounts(redisState.getStock(sku))
                + ".");
      }
      String redisCounts = formatCounts(redisStockAtCheckpoint.getOrDefault(sku, Stock.NONE));
      String postgresCounts = formatCounts(countedStock.getOrDefault(sku, Stock.NONE));
      if (!redisCounts.equals(postgresCounts)) {
        differences.addMessage(
            sku
                + " has "
                + redisCounts
                + " in the engine, but "
                + postgresCounts
                + " in Postgres.");
      }
    }
  }

  private static String formatCounts(Stock stock) {
    return stock.total()
        + " in all, "
        + stock.available()
        + " available, "
        + stock.held()
        + " held and "
        + stock.sold()
        + " sold";
  }

  private static List<AuditReport.Item> toReportItems(
      SaleDefinition definition, Map<String, Stock> stock) {
    return definition.items().keySet().stream()
        .map(
            sku -> {
              Stock item = stock.getOrDefault(sku, Stock.NONE);
              return new AuditReport.Item(
                  sku, item.total(), item.available(), item.held(), item.sold());
            })
        .toList();
  }
}
