package io.seckill.inventory.decision;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderRequest;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.SaleState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** Runs {@link SaleStateMachine} on one sale stored in maps, with a manual clock. */
public final class SaleSimulator {
  public static final long START_MILLIS = 1_000_000;
  public static final long HOLD_MILLIS = 10_000;
  public static final long GRACE_MILLIS = 2_000;

  final Map<RecordType<?>, Map<String, Object>> recordsByType = new HashMap<>();
  final List<SaleEvent> events = new ArrayList<>();
  SaleState sale;
  long nowMillis = START_MILLIS;
  boolean outboxFull;
  private long nextOrderNumber = 1;

  private final BiConsumer<BatchInput, Decision> decisionListener;

  /** Starts without a sale. */
  public SaleSimulator(BiConsumer<BatchInput, Decision> decisionListener) {
    this.decisionListener = decisionListener;
  }

  SaleSimulator(SaleDefinition definition, Map<String, Long> totals) {
    this((input, decision) -> {});
    executeBatch(
        List.of(
            new SaleCommand.Prewarm(definition, totals, 0),
            new SaleCommand.ChangeLifecycle(SaleCommand.LifecycleAction.ARM, null)));
  }

  /** Items A and B, at 100 and 250, with a limit of {@code limit} each. */
  public static SaleDefinition createDefinition(
      String id, SaleDefinition.PaymentMode payment, long limit, long startsAt, long endsAt) {
    Map<String, SaleDefinition.Item> items =
        new TreeMap<>(
            Map.of(
                "A",
                new SaleDefinition.Item("Shoe", 100, limit),
                "B",
                new SaleDefinition.Item("Mug", 250, limit)));
    return new SaleDefinition(
        id,
        "Noon",
        "EUR",
        startsAt,
        endsAt,
        payment,
        HOLD_MILLIS / 1000,
        GRACE_MILLIS / 1000,
        false,
        null,
        items);
  }

  public static SaleCommand.PlaceOrder createOrderCommand(
      String shopperId, String idempotencyKey, long units) {
    return new SaleCommand.PlaceOrder(
        shopperId, idempotencyKey, new OrderRequest(Map.of("A", units), null), null);
  }

  public void executeBatchAt(long timeMillis, List<SaleCommand> commands) {
    nowMillis = timeMillis;
    executeBatch(commands);
  }

  CommandResult executeBatch(SaleCommand command) {
    return executeBatch(List.of(command)).getFirst();
  }

  List<CommandResult> executeBatch(List<SaleCommand> commands) {
    BatchInput input =
        new BatchInput(
            sale,
            nowMillis,
            outboxFull,
            listExpiredOrderIds(),
            readWaitlistPages(),
            listOrderIdsToErase(commands),
            new RecordSet());
    for (var missingKeys = ReadSetResolver.findMissingKeys(input, commands);
        !missingKeys.isEmpty();
        missingKeys = ReadSetResolver.findMissingKeys(input, commands)) {
      missingKeys.forEach(
          (recordType, keys) ->
              keys.forEach(
                  key -> input.records().put(recordType, key, getRecords(recordType).get(key))));
    }
    Decision decision =
        SaleStateMachine.decide(
            input, commands, new SaleStateMachine.CommitIds("c" + events.size(), nextOrderNumber));
    nextOrderNumber += SaleStateMachine.getMaxOrderCount(input, commands);
    decisionListener.accept(input, decision);
    sale = decision.sale();
    for (RecordType<?> recordType : decision.writes().getRecordTypes()) {
      decision
          .writes()
          .getKeys(recordType)
          .forEach(
              key ->
                  getRecords(recordType)
                      .compute(
                          key,
                          (unusedKey, previousValue) ->
                              castValue(decision.writes().get(recordType, key))));
    }
    if (decision.commit() != null) {
      events.addAll(decision.commit().events());
    }
    return decision.results();
  }

  /**
   * Advances the clock, and runs empty batches until nothing changes, as an idle command loop does.
   */
  void advanceClock(long millis) {
    nowMillis += millis;
    for (int previousEventCount = -1;
        previousEventCount != events.size();
        executeBatch(List.of())) {
      previousEventCount = events.size();
    }
  }

  @SuppressWarnings("unchecked")
  <V> Map<String, V> getRecords(RecordType<V> recordType) {
    return (Map<String, V>)
        recordsByType.computeIfAbsent(recordType, unused -> new LinkedHashMap<>());
  }

  List<Order> listOrders(String shopperId) {
    return getRecords(RecordType.ORDERS).values().stream()
        .filter(order -> order.shopperId().equals(shopperId))
        .toList();
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <V> V castValue(Object value) {
    return (V) value;
  }

  private List<String> listExpiredOrderIds() {
    return getRecords(RecordType.ORDERS).values().stream()
        .filter(
            order ->
                order.state() == Order.State.HELD
                    && sale.definition().getGraceEndsAt(order) <= nowMillis)
        .map(Order::id)
        .limit(BatchInput.PAGE_SIZE)
        .toList();
  }

  private Map<String, List<String>> readWaitlistPages() {
    Map<String, List<String>> pages = new HashMap<>();
    if (sale != null) {
      SaleStateMachine.getOfferCursors(sale)
          .forEach(
              (sku, cursor) ->
                  pages.put(
                      sku,
                      getRecords(RecordType.WAITLIST_ENTRIES).entrySet().stream()
                          .filter(
                              entry ->
                                  entry.getValue().getScore() > cursor
                                      && entry.getValue().request().units().containsKey(sku))
                          .sorted(Comparator.comparing(entry -> entry.getValue().getScore()))
                          .map(Map.Entry::getKey)
                          .limit(BatchInput.PAGE_SIZE)
                          .toList()));
    }
    return pages;
  }

  private Map<String, List<String>> listOrderIdsToErase(List<SaleCommand> commands) {
    Map<String, List<String>> orderIdsByShopper = new HashMap<>();
    for (SaleCommand command : commands) {
      if (command instanceof SaleCommand.EraseShopper erase) {
        orderIdsByShopper.put(
            erase.shopperId(), listOrders(erase.shopperId()).stream().map(Order::id).toList());
      }
    }
    return orderIdsByShopper;
  }
}
