package io.seckill.orders.privacy;

import static io.vertx.redis.client.Command.EXISTS;
import static io.vertx.redis.client.Command.RPUSH;
import static io.vertx.redis.client.Command.SADD;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.event.SaleCommit;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.shopper.Address;
import io.seckill.domain.shopper.ShopperChange;
import io.seckill.domain.shopper.ShopperIds;
import io.seckill.orders.FakeSaleWriter;
import io.seckill.orders.OrderServiceTestBase;
import io.seckill.redis.keys.ShopperKeys;
import java.net.URLEncoder;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PersonalDataTest extends OrderServiceTestBase {
  /** Occurs only in the shopper's id and address. */
  private final String marker = UUID.randomUUID().toString();

  private final String shopperId = ShopperIds.fromMintedId("shop/é " + marker);
  private final Address address = FakeSaleWriter.createAddress(marker);
  private final long nowMicros = System.currentTimeMillis() * 1000;

  @Test
  void exportsAndErasesAllPersonalData() {
    FakeSaleWriter settledSale = createSale(10);
    settledSale.payOrder(placeOrder(settledSale), generateId("pay"));
    settledSale.joinWaitlist(shopperId, address);
    settledSale.sealSale();
    FakeSaleWriter liveSale = createSale(10);
    placeOrder(liveSale);
    liveSale.commitEvents();
    saveAddress();

    JsonNode personalData = getJson("/api/admin/shoppers/" + shopperId);
    assertThat(personalData.get("shopper").asText()).isEqualTo("shop/é " + marker);
    assertThat(
            Stream.of("addresses", "orders", "payments", "waitlists")
                .map(field -> personalData.get(field).size()))
        .containsExactly(1, 2, 1, 1);
    assertThat(findTablesWithMarker())
        .containsExactly("sale_order", "shopper_record", "waitlist_entry");

    liveSale.eraseShopper(shopperId);
    liveSale.commitEvents();
    assertThat(requestErasure()).isEqualTo(204);
    assertThat(findTablesWithMarker()).isEmpty();
    assertThat(
            sendToRedis(EXISTS, new ShopperKeys(shopperId).records(ShopperChange.Kind.ADDRESS))
                .toBoolean())
        .isFalse();
    assertThat(auditSale(settledSale).differences()).isEmpty();
    assertThat(auditSale(liveSale).differences()).isEmpty();
  }

  @Test
  void doesNotRestoreErasedDataOnRedelivery() {
    FakeSaleWriter sale = createSale(10);
    placeOrder(sale);
    SaleCommit orderCommit = sale.commitEvents();
    saveAddress();
    sale.eraseShopper(shopperId);
    sale.commitEvents();
    requestErasure();

    sale.enqueueCommit(orderCommit);
    sendToRedis(
        RPUSH,
        ShopperKeys.OUTBOX,
        Json.toBytes(ShopperChange.of(shopperId, address).withTimestamp(nowMicros)));
    assertThat(getJson("/api/admin/shoppers/" + shopperId).get("addresses")).isEmpty();
    waitUntilOutboxEmpty(sale);
    assertThat(findTablesWithMarker()).isEmpty();
  }

  @Test
  void rejectsErasureWhileALiveSaleOrItsOutboxHasTheShopper() {
    FakeSaleWriter sale = createSale(10);
    runWithRelayPaused(
        sale,
        () -> {
          placeOrder(sale);
          sale.commitEvents();
          assertThat(requestErasure()).isEqualTo(503);
        });
    waitUntilOutboxEmpty(sale);

    assertThat(requestErasure()).isEqualTo(503);
    assertThat(auditSale(sale).differences()).isEmpty();
  }

  @Test
  void anonymizesParkedCommitsAndKeepsThemReplayable() {
    FakeSaleWriter sale = createSale(10);
    placeOrder(sale);
    sale.commitEvents();
    sale.placeHold("bob");
    SaleCommit missingCommit = sale.commitWithoutOutbox();
    placeOrder(sale);
    sale.joinWaitlist(shopperId, address);
    sale.commitEvents();
    sale.eraseShopper(shopperId);
    sale.commitEvents();
    assertThat(getJson("/api/admin/shoppers/" + shopperId).get("unapplied")).hasSize(4);
    assertThat(findTablesWithMarker()).contains("dead_letter");

    assertThat(requestErasure()).isEqualTo(204);
    assertThat(findTablesWithMarker()).isEmpty();
    sale.enqueueCommit(missingCommit);
    waitUntilAsserted(() -> assertThat(auditSale(sale).backlog()).isZero());
    assertThat(auditSale(sale).differences()).isEmpty();
    assertThat(findTablesWithMarker()).isEmpty();
  }

  private Order placeOrder(FakeSaleWriter sale) {
    return sale.placeHold(
        shopperId, address, new Order.Line(FakeSaleWriter.SHOE, 1, FakeSaleWriter.PRICE));
  }

  private void saveAddress() {
    sendToRedis(
        RPUSH,
        ShopperKeys.OUTBOX,
        Json.toBytes(ShopperChange.of(shopperId, address).withTimestamp(nowMicros)));
    sendToRedis(
        SADD,
        new ShopperKeys(shopperId).records(ShopperChange.Kind.ADDRESS),
        Json.toBytes(address));
  }

  private int requestErasure() {
    return sendRequest(
            "DELETE", "/internal/shoppers?shopper=" + URLEncoder.encode(shopperId, UTF_8), null)
        .statusCode();
  }

  /** Searches every table, so that tables added later are covered. */
  private List<String> findTablesWithMarker() {
    String pattern = marker + "|" + HexFormat.of().formatHex(marker.getBytes(UTF_8));
    return transactions.call(
        () ->
            sql
                .queryList(
                    "select tablename from pg_tables where schemaname = 'orders' order by 1",
                    row -> row.getString(1))
                .stream()
                .filter(
                    table ->
                        !sql.queryList(
                                "select from " + table + " row where row::text ~ ? limit 1",
                                row -> true,
                                pattern)
                            .isEmpty())
                .toList());
  }
}
