package io.seckill.orders.feed;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.sale.RaffleEntrant;
import io.seckill.domain.shopper.FeedEntry;
import io.seckill.domain.shopper.ShopperChange;
import io.seckill.orders.FakeSaleWriter;
import io.seckill.orders.OrderServiceTestBase;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.ShopperKeys;
import io.vertx.redis.client.Command;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class FeedFanoutTest extends OrderServiceTestBase {
  private final String shopperId = generateId("ann");

  @Test
  void notifiesTheFollowersOfASalesBrand() {
    String brand = generateId("brand");
    FakeSaleWriter sale = createSale(1);
    for (String sku : List.of(FakeSaleWriter.SHOE, FakeSaleWriter.HAT)) {
      sendToRedis(Command.HSET, sale.keys.product(sku), "name", sku, "brand", brand);
    }
    sale.commitEvents();
    sendToRedis(
        Command.RPUSH,
        ShopperKeys.OUTBOX,
        Json.toBytes(
            ShopperChange.of(ShopperChange.Kind.FOLLOW, shopperId, brand).withTimestamp(1)));

    waitUntilAsserted(
        () -> assertThat(readFeedEntryIds()).containsExactly("announced:" + sale.id + ":" + brand));
  }

  @Test
  void recordsARaffleWinAndNotifiesTheWinner() {
    FakeSaleWriter sale = createSale(1);
    long entryNumber = sale.enterRaffle(shopperId);
    sale.commitEvents();
    waitUntilOutboxEmpty(sale);
    assertThat(getEntrant(sale, shopperId))
        .isEqualTo(new RaffleEntrant(sale.getHead().sequence(), entryNumber, null));

    Order order = sale.promoteRaffleEntry(shopperId, entryNumber);
    sale.commitEvents();
    waitUntilOutboxEmpty(sale);

    assertThat(getEntrant(sale, shopperId))
        .isEqualTo(new RaffleEntrant(sale.getHead().sequence(), entryNumber, order.id()));
    assertThat(getEntrant(sale, "other").entryNumber()).isNull();
    waitUntilAsserted(
        () -> assertThat(readFeedEntryIds()).containsExactly("turn:" + sale.id + ":" + order.id()));
  }

  private List<String> readFeedEntryIds() {
    return sendToRedis(Command.LRANGE, new ShopperKeys(shopperId).feed(), 0, -1).stream()
        .map(json -> RedisClient.parseJson(json, FeedEntry.class).id())
        .toList();
  }

  private static RaffleEntrant getEntrant(FakeSaleWriter sale, String entrantId) {
    return getJson(
        "/internal/sales/" + sale.id + "/entrant?shopper=" + entrantId, RaffleEntrant.class);
  }
}
