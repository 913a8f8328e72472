package io.seckill.gateway.sale;

import io.quarkus.arc.Arc;
import io.seckill.domain.command.CommandBatch;
import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderIds;
import io.seckill.domain.order.OrderRequest;
import io.seckill.domain.order.WaitlistEntry;
import io.seckill.domain.sale.AdmissionPolicy;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.SalePage;
import io.seckill.domain.sale.SalePhase;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.SaleStatus;
import io.seckill.domain.sale.Stock;
import io.seckill.gateway.FakeBackendService;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.redis.sale.BuyerHashCodec;
import io.seckill.redis.sale.SaleSnapshot;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Writes a sale to Redis as inventory-service does, for a Quarkus test. The sale is open, has a
 * unique id, and has 10 units of {@link #SKU} with a limit of 2. Each change is visible to the
 * gateway immediately.
 */
public final class LiveSaleFixture {
  public static final String SKU = "A";
  public static final String ORDER_BODY = "{\"lines\":[{\"sku\":\"A\",\"quantity\":1}]}";
  public static final OrderRequest ORDER_REQUEST = new OrderRequest(Map.of(SKU, 1L), null);

  private static final long PRICE = 100;
  private static final long TOTAL_UNITS = 10;

  private final RedisClient redis;
  private final SaleKeys keys = new SaleKeys("sale-" + UUID.randomUUID());
  private final SaleDefinition definition;
  private SaleStatus status = SaleStatus.NEW.withStage(SaleStatus.Stage.STARTED);
  private Stock stock = Stock.NONE.addUnits(TOTAL_UNITS);
  private long sequence;

  public LiveSaleFixture(RedisClient redis) {
    this(redis, AdmissionPolicy.OPEN);
  }

  public LiveSaleFixture(RedisClient redis, AdmissionPolicy admission) {
    this(redis, admission, SaleDefinition.PaymentMode.NONE);
  }

  public LiveSaleFixture(
      RedisClient redis, AdmissionPolicy admission, SaleDefinition.PaymentMode paymentMode) {
    this.redis = redis;
    Instant now = Instant.now();
    definition =
        new SaleDefinition(
            getId(),
            "Test sale",
            "EUR",
            now.minusSeconds(60).toEpochMilli(),
            now.plusSeconds(3600).toEpochMilli(),
            paymentMode,
            600,
            0,
            false,
            null,
            Map.of(SKU, new SaleDefinition.Item("Shoe", PRICE, 2)),
            admission);
    sendCommand(Command.RPUSH, keys.products(), SKU);
    sendCommand(Command.HSET, keys.product(SKU), "name", "Shoe");
    commitState();
    sendCommand(Command.SADD, SaleKeys.LIVE_SALES, getId());
    invalidateGatewayCaches();
  }

  public String getId() {
    return keys.saleId();
  }

  public String getPath() {
    return "/api/sales/" + getId();
  }

  public String getCommandsPath() {
    return CommandBatch.getPath(getId());
  }

  public Head getHead() {
    return new Head(1, sequence, "commit");
  }

  public void sellAllUnits() {
    stock = new Stock(TOTAL_UNITS, 0, 0, TOTAL_UNITS, 0, null);
    commitState();
  }

  public void setStage(SaleStatus.Stage stage) {
    status = status.withStage(stage);
    commitState();
  }

  /** Moves the sale to the settled list, and deletes its keys. */
  public void settleSale() {
    SalePage page =
        SalePage.of(
            new SaleState(getHead(), definition, status, Map.of(SKU, stock)),
            SalePhase.SETTLED,
            Map.of());
    sendCommand(Command.HSET, SaleKeys.SETTLED_SALES, getId(), Json.toText(page));
    sendCommand(Command.SREM, SaleKeys.LIVE_SALES, getId());
    sendCommand(Command.DEL, keys.listAllKeys(List.of(SKU)).toArray());
    invalidateGatewayCaches();
  }

  /** Returns a confirmed order for one unit, without storing it. */
  public Order createOrder(String shopperId) {
    long number = sequence + 1;
    return new Order(
        OrderIds.format(getId(), 1, number),
        getId(),
        shopperId,
        "key",
        List.of(new Order.Line(SKU, 1, PRICE)),
        "EUR",
        null,
        definition.startsAt() + number,
        null,
        Order.State.CONFIRMED,
        Order.Allocation.SOLD,
        null,
        false,
        number,
        number);
  }

  /** Stores a confirmed order for one unit. The stock does not change. */
  public Order addOrder(String shopperId) {
    Order order = createOrder(shopperId);
    sendCommand(Command.HSET, keys.ordersById(), order.id(), Json.toText(order));
    sendCommand(Command.SADD, keys.shopperOrderIds(shopperId), order.id());
    sendCommand(Command.RPUSH, keys.buyerHashes(), BuyerHashCodec.encode(List.of(shopperId)));
    commitState();
    return order;
  }

  /** {@code raffleRank} is null for an entry that is not a raffle entry. */
  public void addWaitlistEntry(String shopperId, long ticket, @Nullable Long raffleRank) {
    WaitlistEntry entry = new WaitlistEntry(ticket, "key", ORDER_REQUEST, null, raffleRank);
    sendCommand(Command.HSET, keys.waitlistEntries(), shopperId, Json.toText(entry));
    sendCommand(Command.ZADD, keys.waitlist(SKU), entry.getScore(), shopperId);
  }

  /** Makes {@code service} return {@code result} for every command of this sale. */
  public void stubCommands(FakeBackendService service, CommandResult result) {
    CommandBatch.Result batchResult = new CommandBatch.Result(getHead(), List.of(result));
    service.stubRoute("POST", getCommandsPath(), request -> batchResult);
  }

  /** Returns the commands of this sale that {@code service} has received. */
  public List<SaleCommand> getCommands(FakeBackendService service) {
    return service.getRequests(getCommandsPath()).stream()
        .flatMap(request -> request.parseBody(CommandBatch.class).commands().stream())
        .toList();
  }

  private void commitState() {
    sequence++;
    sendCommand(Command.SET, keys.definition(), Json.toText(definition));
    sendCommand(Command.SET, keys.status(), Json.toText(status));
    sendCommand(Command.ZADD, keys.stock(), stock.available(), SKU);
    sendCommand(Command.HSET, keys.counts(), SKU, SaleSnapshot.encodeCounts(stock));
    sendCommand(Command.SET, keys.head(), getHead().toText());
    invalidateGatewayCaches();
  }

  private void sendCommand(Command command, Object... arguments) {
    Futures.await(redis.send(command, arguments));
  }

  private static void invalidateGatewayCaches() {
    Arc.container().instance(SaleRegistry.class).get().invalidateAll();
  }
}
