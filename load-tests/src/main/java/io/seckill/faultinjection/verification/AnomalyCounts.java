package io.seckill.faultinjection.verification;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The differences between a {@link ClientHistory} and Postgres.
 *
 * @param acknowledged orders acknowledged with 201
 * @param lost acknowledged orders and cancellations that Postgres lacks, except {@code
 *     lostInOutbox}
 * @param lostInOutbox those that Postgres lacks and that were in the outbox when the engine's data
 *     was deleted
 * @param duplicated additional orders for one idempotency key
 * @param oversold units above the sale's stock, by Postgres or by the acknowledgements
 * @param unsellable units that were neither acknowledged to a shopper nor available to buy
 */
public record AnomalyCounts(
    long acknowledged,
    long lost,
    long lostInOutbox,
    long duplicated,
    long oversold,
    long unsellable) {
  public static final AnomalyCounts ZERO = new AnomalyCounts(0, 0, 0, 0, 0, 0);

  /**
   * An item of the sale.
   *
   * @param soldOut whether the last order for it was rejected as sold out
   */
  public record Item(String sku, long total, boolean soldOut) {}

  /**
   * The ids of the orders that a deleted outbox created ({@code placed}) or updated ({@code
   * changed}).
   */
  public record LostOutbox(Set<String> placed, Set<String> changed) {}

  public static AnomalyCounts of(
      ClientHistory history, PersistedOrders persisted, List<Item> items, LostOutbox lostOutbox) {
    Map<String, PersistedOrders.Row> rowsById =
        persisted.rows().stream().collect(Collectors.toMap(PersistedOrders.Row::id, row -> row));
    Predicate<ClientHistory.AcknowledgedOrder> isPersisted =
        order -> {
          PersistedOrders.Row row = rowsById.get(order.id());
          return row != null
              && row.key().equals(order.key())
              && row.sold() != history.wasCancelled(order)
              && !history.wasNotFound(order);
        };
    List<ClientHistory.AcknowledgedOrder> acknowledgedOrders = history.getOrders();
    Set<String> acknowledgedKeys =
        acknowledgedOrders.stream()
            .map(ClientHistory.AcknowledgedOrder::key)
            .collect(Collectors.toSet());
    Predicate<ClientHistory.AcknowledgedOrder> lostInOutbox =
        isPersisted
            .negate()
            .and(
                order ->
                    lostOutbox.placed().contains(order.id())
                        || (lostOutbox.changed().contains(order.id())
                            && rowsById.containsKey(order.id())));

    long oversold = 0;
    long unsellable =
        countMatches(persisted.rows(), row -> row.sold() && !acknowledgedKeys.contains(row.key()));
    for (Item item : items) {
      long soldUnits =
          countMatches(persisted.rows(), row -> row.sold() && row.sku().equals(item.sku()));
      long acknowledgedUnits =
          countMatches(
              acknowledgedOrders,
              lostInOutbox
                  .negate()
                  .and(order -> order.sku().equals(item.sku()) && !history.wasCancelled(order)));
      long returnedUnits = persisted.returnedUnits().getOrDefault(item.sku(), 0L);
      oversold +=
          Math.max(0, Math.max(acknowledgedUnits, soldUnits + returnedUnits) - item.total());
      unsellable += Math.max(0, item.total() - soldUnits - (item.soldOut() ? 0 : returnedUnits));
    }
    return new AnomalyCounts(
        acknowledgedOrders.size(),
        countMatches(acknowledgedOrders, isPersisted.or(lostInOutbox).negate()),
        countMatches(acknowledgedOrders, lostInOutbox),
        persisted.rows().size()
            - persisted.rows().stream().map(PersistedOrders.Row::key).distinct().count(),
        oversold,
        unsellable);
  }

  public boolean isClean() {
    return lost + duplicated + oversold + unsellable == 0;
  }

  public AnomalyCounts plus(AnomalyCounts other) {
    return new AnomalyCounts(
        acknowledged + other.acknowledged,
        lost + other.lost,
        lostInOutbox + other.lostInOutbox,
        duplicated + other.duplicated,
        oversold + other.oversold,
        unsellable + other.unsellable);
  }

  private static <T> long countMatches(List<T> values, Predicate<T> predicate) {
    return values.stream().filter(predicate).count();
  }
}
