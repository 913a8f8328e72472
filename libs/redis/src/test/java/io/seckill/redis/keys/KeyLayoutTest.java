package io.seckill.redis.keys;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Key names are a stored format: these are the names of format version 1. */
final class KeyLayoutTest {
  @Test
  void saleKeysMatchVersion1() {
    var keys = new SaleKeys("drop");

    assertThat(
            List.of(
                keys.head(),
                keys.lock(),
                keys.definition(),
                keys.status(),
                keys.products(),
                keys.product("A"),
                keys.stock(),
                keys.counts(),
                keys.ordersById(),
                keys.shopperOrderIds("ann"),
                keys.shopperQuotas(),
                keys.idempotencyKeys(),
                keys.buyerHashes(),
                keys.holds(),
                keys.payments(),
                keys.waitlistEntries(),
                keys.waitlist("A"),
                keys.waitingRoomLog(),
                keys.waitingRoomLogVersion(),
                keys.stockMoves(),
                keys.orderNumberCounter(),
                keys.verifiedRunId(),
                keys.outbox()))
        .isEqualTo(
            Stream.of(
                    "head",
                    "lock",
                    "terms",
                    "status",
                    "products",
                    "product:A",
                    "stock",
                    "counts",
                    "ledger",
                    "orders:ann",
                    "accounts",
                    "replays",
                    "buyers",
                    "holds",
                    "payments",
                    "places",
                    "waitlist:A",
                    "queue",
                    "queue-edition",
                    "moves",
                    "order-numbers",
                    "checked",
                    "outbox")
                .map(name -> "sale:{drop}:" + name)
                .toList());
    assertThat(List.of(SaleKeys.LIVE_SALES, SaleKeys.SETTLED_SALES, SaleKeys.SALE_LISTS_VERIFIED))
        .containsExactly("sales:live", "sales:settled", "sales:complete");
  }

  @Test
  void shopperKeysMatchVersion1() {
    assertThat(new ShopperKeys("ann").listAllKeys())
        .isEqualTo(
            Stream.of("addresses", "likes", "follows", "pending", "cart", "cart-orders", "feed")
                .map(name -> "shopper:{ann}:" + name)
                .toList());
    assertThat(
            List.of(
                ShopperKeys.OUTBOX,
                ShopperKeys.OUTBOX_CLOCK,
                ShopperKeys.RESTORED,
                ShopperKeys.SIGN_OUTS,
                ShopperKeys.account("id"),
                ShopperKeys.likers("A")))
        .containsExactly(
            "shoppers:outbox",
            "{shoppers:outbox}:clock",
            "shoppers:restored",
            "shoppers:sign-outs",
            "login:{id}:account",
            "product:{A}:likes");
  }
}
