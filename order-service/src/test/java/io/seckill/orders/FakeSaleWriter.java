package io.seckill.orders;

import io.seckill.domain.event.SaleCommit;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderIds;
import io.seckill.domain.order.OrderRequest;
import io.seckill.domain.order.WaitlistEntry;
import io.seckill.domain.payment.PaymentNotification;
import io.seckill.domain.payment.PaymentRules;
import io.seckill.domain.sale.DrawPage;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.SaleStatus;
import io.seckill.domain.sale.Stock;
import io.seckill.domain.shopper.Address;
import io.seckill.domain.shopper.ShopperIds;
import io.seckill.redis.client.LuaScript;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.redis.sale.SaleSnapshot;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A fake of inventory-service that writes one sale's keys and commits, without business rules. */
public final class FakeSaleWriter {
  public static final String SHOE = "SHOE";
  public static final String HAT = "HAT";
  public static final long PRICE = 9950;

  private static final LuaScript WRITE_SCRIPT =
      LuaScript.of(
          """
      local index = 1
      for key = 1, #KEYS do
        local last = index + 1 + ARGV[index + 1]
        redis.call(ARGV[index], KEYS[key], unpack(ARGV, index + 2, last))
        index = last + 1
      end
      return 1
      """);

  public final String id;
  public final SaleKeys keys;
  private final RedisClient redis;
  private final Map<String, Order> ordersById = new HashMap<>();
  private final Map<String, Stock> stock = new HashMap<>();
  private final List<SaleEvent> pendingEvents = new ArrayList<>();
  private final List<String> pendingKeys = new ArrayList<>();
  private final List<Object> pendingArguments = new ArrayList<>();
  private final SaleDefinition definition;
  private SaleStatus status = SaleStatus.NEW;
  private Head head = Head.NONE;

  /** Creates an open sale with {@code units} of each of two items. Nothing is committed yet. */
  public FakeSaleWriter(RedisClient redis, long units, String currency) {
    this.redis = redis;
    id = "sale-" + UUID.randomUUID().toString().substring(0, 8);
    keys = new SaleKeys(id);
    Map<String, SaleDefinition.Item> items = new LinkedHashMap<>();
    for (String sku : List.of(SHOE, HAT)) {
      items.put(sku, new SaleDefinition.Item(sku, PRICE, 10));
      stock.put(sku, Stock.NONE.addUnits(units));
    }
    definition =
        new SaleDefinition(
            id,
            "Noon drop",
            currency,
            0,
            4_000_000_000_000L,
            SaleDefinition.PaymentMode.WEBHOOK,
            600,
            30,
            false,
            null,
            items);
    applyTransition(SaleEvent.Transition.WARMED, SaleStatus.Stage.CLOSED);
    applyTransition(SaleEvent.Transition.OPENED, SaleStatus.Stage.STARTED);
    Futures.await(redis.send(Command.SADD, SaleKeys.LIVE_SALES, id));
  }

  public static Address createAddress(String name) {
    return new Address(
        UUID.randomUUID().toString(),
        name,
        "1 Rue d'Été",
        null,
        "Orléans",
        null,
        "45000",
        "FR",
        "+33 1 23");
  }

  public Head getHead() {
    return head;
  }

  public Order getOrder(String orderId) {
    return ordersById.get(orderId);
  }

  public Map<String, Stock> getStock() {
    return Map.copyOf(stock);
  }

  /** Places an order for one unit of {@link #SHOE}. */
  public Order placeHold(String shopperId) {
    return placeHold(shopperId, null, new Order.Line(SHOE, 1, PRICE));
  }

  public Order placeHold(String shopperId, Address address, Order.Line... lines) {
    long nowMillis = System.currentTimeMillis();
    return saveOrder(
        new Order(
            OrderIds.format(id, head.epoch(), getNextSequence()),
            id,
            shopperId,
            UUID.randomUUID().toString(),
            List.of(lines),
            definition.currency(),
            address,
            nowMillis,
            nowMillis + 600_000,
            Order.State.HELD,
            Order.Allocation.HELD,
            null,
            false,
            getNextSequence(),
            getNextSequence()));
  }

  public Order expireOrder(Order order) {
    return saveOrder(order.abandon(Order.State.EXPIRED));
  }

  public Order payOrder(Order order, String paymentId) {
    PaymentNotification notification =
        new PaymentNotification(
            PaymentNotification.Kind.SUCCEEDED,
            order.id(),
            paymentId,
            order.getTotal(),
            order.currency());
    PaymentRules.Outcome outcome =
        PaymentRules.applyNotification(
            notification, null, order, expiredOrder -> false, order.createdAt());
    Order paidOrder = outcome.order().equals(order) ? order : saveOrder(outcome.order());
    pendingEvents.add(new SaleEvent.PaymentChanged(outcome.payment()));
    return paidOrder;
  }

  public Order saveOrder(Order changedOrder) {
    Order order = changedOrder.withVersion(getNextSequence());
    Order previousOrder = storeOrder(order);
    for (Order.Line line : order.lines()) {
      stock.compute(
          line.sku(),
          (sku, item) ->
              item.moveUnits(
                  line.quantity(),
                  previousOrder == null ? Order.Allocation.NONE : previousOrder.allocation(),
                  order.allocation()));
    }
    pendingEvents.add(new SaleEvent.OrderChanged(order));
    return order;
  }

  public void moveStock(String moveId, long units) {
    stock.compute(SHOE, (sku, item) -> item.addUnits(units));
    pendingEvents.add(new SaleEvent.StockMoved(moveId, SHOE, units));
    applyTransition(SaleEvent.Transition.STOCK_MOVED, status.stage());
  }

  public SaleEvent.WaitlistChanged joinWaitlist(String shopperId, Address address) {
    SaleEvent.WaitlistChanged joinEvent =
        new SaleEvent.WaitlistChanged(
            shopperId,
            new WaitlistEntry(
                getNextSequence(),
                "key",
                new OrderRequest(Map.of(SHOE, 1L), address.id()),
                address));
    stock.compute(SHOE, (sku, item) -> item.addWaitlistEntries(1));
    pendingEvents.add(joinEvent);
    return joinEvent;
  }

  /** Returns the entry number. */
  public long enterRaffle(String shopperId) {
    long entryNumber = getNextSequence();
    pendingEvents.add(
        new SaleEvent.WaitlistChanged(
            shopperId,
            new WaitlistEntry(
                entryNumber, "", new OrderRequest(Map.of(SHOE, 1L), null), null, 1L)));
    pendingEvents.add(
        new SaleEvent.RaffleEntryChanged(entryNumber, Map.of(SHOE, 1L), DrawPage.Outcome.WAITING));
    return entryNumber;
  }

  public Order promoteRaffleEntry(String shopperId, long entryNumber) {
    Order order = placeHold(shopperId);
    pendingEvents.add(new SaleEvent.WaitlistChanged(shopperId, null));
    pendingEvents.add(
        new SaleEvent.RaffleEntryChanged(entryNumber, Map.of(SHOE, 1L), DrawPage.Outcome.WON));
    return order;
  }

  public void eraseShopper(String shopperId) {
    String alias = ShopperIds.generateAlias();
    pendingEvents.add(new SaleEvent.WaitlistChanged(shopperId, null));
    List.copyOf(ordersById.values()).stream()
        .filter(order -> order.shopperId().equals(shopperId))
        .forEach(order -> storeOrder(order.anonymize(alias).withVersion(getNextSequence())));
    pendingEvents.add(new SaleEvent.ShopperErased(shopperId, alias));
  }

  public void applyTransition(SaleEvent.Transition transition, SaleStatus.Stage stage) {
    status = status.withStage(stage).incrementRevision();
    pendingEvents.add(new SaleEvent.SaleChanged(transition, definition, status));
  }

  public void sealSale() {
    applyTransition(SaleEvent.Transition.SEALED, SaleStatus.Stage.SEALED);
    commitEvents();
  }

  /** Makes {@code newHead} the predecessor of the next commit, as after a rollback or a rebuild. */
  public void resetHead(Head newHead) {
    head = newHead;
  }

  public SaleCommit commitEvents() {
    return commitEvents(true);
  }

  public SaleCommit commitWithoutOutbox() {
    return commitEvents(false);
  }

  public void enqueueCommit(SaleCommit commit) {
    Futures.await(redis.send(Command.RPUSH, keys.outbox(), Json.toBytes(commit)));
  }

  /** Deletes every key of the sale, as settlement or data loss does. */
  public void deleteKeys() {
    Futures.await(redis.send(Command.SREM, SaleKeys.LIVE_SALES, id));
    Futures.await(
        redis.send(
            RedisClient.appendArguments(
                RedisClient.buildRequest(Command.DEL), keys.listAllKeys(stock.keySet()))));
  }

  private SaleCommit commitEvents(boolean addToOutbox) {
    Head previousHead = head;
    head = new Head(head.epoch(), getNextSequence() - 1, UUID.randomUUID().toString());
    SaleCommit commit =
        new SaleCommit(
            id,
            head,
            previousHead,
            System.currentTimeMillis(),
            getStock(),
            List.copyOf(pendingEvents));
    stock.forEach(
        (sku, item) -> {
          addRedisWrite("ZADD", keys.stock(), item.available(), sku);
          addRedisWrite("HSET", keys.counts(), sku, SaleSnapshot.encodeCounts(item));
        });
    addRedisWrite("SET", keys.definition(), Json.toText(definition));
    addRedisWrite("SET", keys.status(), Json.toText(status));
    addRedisWrite("SET", keys.head(), head.toText());
    if (addToOutbox) {
      addRedisWrite("RPUSH", keys.outbox(), Json.toText(commit));
    }
    Futures.await(redis.runScript(WRITE_SCRIPT, pendingKeys, pendingArguments));
    List.of(pendingEvents, pendingKeys, pendingArguments).forEach(List::clear);
    return commit;
  }

  private Order storeOrder(Order order) {
    addRedisWrite("HSET", keys.ordersById(), order.id(), Json.toText(order));
    return ordersById.put(order.id(), order);
  }

  private void addRedisWrite(String command, String key, Object... values) {
    pendingKeys.add(key);
    Collections.addAll(pendingArguments, command, values.length);
    Collections.addAll(pendingArguments, values);
  }

  private long getNextSequence() {
    return head.sequence() + pendingEvents.size() + 1;
  }
}
