package io.seckill.gateway.sale;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.order.OrderRequest;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.SaleStatus;
import io.seckill.domain.sale.Stock;
import io.seckill.gateway.GatewayRedisFixture;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.redis.sale.BuyerHashCodec;
import io.seckill.redis.sale.SaleReader;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Tests when the gateway may reject from memory, and when it must forward. */
class CachedSaleSnapshotTest extends GatewayRedisFixture {
  private static final long START_MILLIS = 1_000_000;
  private static final long NANOS_PER_MILLI = 1_000_000;
  private static final OrderRequest ONE_UNIT = new OrderRequest(Map.of("A", 1L), null);
  private static final SaleKeys KEYS = new SaleKeys("noon");
  private static final SaleState SOLD_OUT_SALE =
      new SaleState(
          Head.NONE,
          new SaleDefinition(
              "noon",
              "Noon",
              "EUR",
              START_MILLIS,
              2 * START_MILLIS,
              SaleDefinition.PaymentMode.NONE,
              1,
              0,
              false,
              null,
              Map.of("A", new SaleDefinition.Item("Shoe", 100, 1))),
          SaleStatus.NEW.withStage(SaleStatus.Stage.ARMED),
          Map.of("A", new Stock(1, 0, 0, 1, 0, null)));

  @Test
  void rejectsANewShopperButForwardsAPastBuyer() {
    appendBuyers("ann");
    CachedSaleSnapshot snapshot =
        new CachedSaleSnapshot(
            SOLD_OUT_SALE, readBuyers(BuyerHashSet.createEmpty(), 1), START_MILLIS, 0, 0);
    assertThat(snapshot.checkOrder("bob", ONE_UNIT, null, 0).code()).isEqualTo(ErrorCode.SOLD_OUT);
    assertThat(snapshot.checkOrder("ann", ONE_UNIT, null, 0)).isNull();
  }

  @Test
  void forwardsWhileTheStartTimeIsWithinTheClockUncertainty() {
    // Redis reported 100 ms before the start, at some instant within a round trip of 40 ms.
    CachedSaleSnapshot snapshot =
        new CachedSaleSnapshot(
            SOLD_OUT_SALE, BuyerHashSet.createEmpty(), START_MILLIS - 100, 0, 40 * NANOS_PER_MILLI);
    assertThat(snapshot.checkOrder("bob", ONE_UNIT, null, 90 * NANOS_PER_MILLI).code())
        .isEqualTo(ErrorCode.NOT_STARTED);
    assertThat(snapshot.checkOrder("bob", ONE_UNIT, null, 110 * NANOS_PER_MILLI)).isNull();
    assertThat(snapshot.checkOrder("bob", ONE_UNIT, null, 140 * NANOS_PER_MILLI).code())
        .isEqualTo(ErrorCode.SOLD_OUT);
  }

  @Test
  void readsAllPagesOfTheBuyerList() {
    List<String> shopperIds = IntStream.range(0, 2500).mapToObj(i -> "s" + i).toList();
    appendBuyers(shopperIds.toArray(String[]::new));
    assertThat(shopperIds).allMatch(readBuyers(BuyerHashSet.createEmpty(), 2500)::mightContain);
  }

  @Test
  void rereadsAReplacedBuyerList() {
    appendBuyers("ann", "bob");
    BuyerHashSet staleBuyers = readBuyers(BuyerHashSet.createEmpty(), 2);
    Futures.await(redis.send(Command.DEL, KEYS.buyerHashes()));
    appendBuyers("cat", "dan", "eve");
    assertThat(List.of("cat", "dan", "eve")).allMatch(readBuyers(staleBuyers, 3)::mightContain);
  }

  private void appendBuyers(String... shopperIds) {
    List<byte[]> entries =
        Arrays.stream(shopperIds)
            .map(shopperId -> BuyerHashCodec.encode(List.of(shopperId)))
            .toList();
    Futures.await(
        redis.send(
            RedisClient.appendArguments(
                RedisClient.buildRequest(Command.RPUSH, KEYS.buyerHashes()), entries)));
  }

  private BuyerHashSet readBuyers(BuyerHashSet knownBuyers, long entryCount) {
    return Futures.await(
        knownBuyers.readEntriesUpTo(entryCount, new SaleReader(redis, KEYS.saleId())));
  }
}
