package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ApiClient;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.SaleClient;
import io.seckill.harness.SaleClient.StockCounts;
import io.seckill.launcher.postgres.PostgresUrl;
import io.seckill.systemtest.support.AccountSession;
import java.io.IOException;
import java.net.URI;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

final class ShopperErasureIT extends AbstractSharedStackTest {
  @Test
  void erasesAShopperFromBothStoresAndKeepsStockCounts() throws Exception {
    String street = OperatorClient.createUniqueId("Street");
    String addressId =
        ann.api()
            .send(
                "POST /api/addresses",
                Map.of("name", "Ann", "line1", street, "city", "Oslo", "country", "NO"))
            .requireSuccess()
            .getField("id");
    List<SaleClient> sales = List.of(openSale(2, 1), openSale(2, 1));
    for (SaleClient sale : sales) {
      ann.placeOrder(
              sale,
              "k",
              Map.of(
                  "lines",
                  List.of(Map.of("sku", sale.getFirstSku(), "quantity", 1)),
                  "addressId",
                  addressId))
          .requireSuccess();
      sale.awaitPostgres();
    }
    sales.getFirst().settle();
    String route = " /api/admin/shoppers/" + ann.id();
    assertThat(admin.send("GET" + route).requireSuccess().text())
        .contains(street, sales.get(0).id(), sales.get(1).id());
    assertThat(dumpPostgres()).contains(street, ann.id());
    List<String> keyFragments = List.of(sales.get(0).id(), sales.get(1).id(), ann.id());
    assertThat(dumpRedisKeys(keyFragments)).contains(street, ann.id());
    assertThat(isInRedisFiles(street)).isTrue();

    admin.send("DELETE" + route).requireSuccess();

    waitUntilAsserted(
        () ->
            assertThat(
                    Stream.of(street, ann.id())
                        .filter((dumpPostgres() + dumpRedisKeys(keyFragments))::contains))
                .isEmpty());
    waitUntilAsserted(() -> assertThat(isInRedisFiles(street)).isFalse());
    for (SaleClient sale : sales) {
      assertThat(sale.getStockCounts()).isEqualTo(new StockCounts(1, 0, 1));
      assertThat(sale.exportRows()).hasSize(1);
    }
  }

  @Test
  void exportsAndErasesAnAccountWithItsLikesFollowsAndCart() throws Exception {
    SaleClient sale = openSale(1, 1);
    AccountSession session = AccountSession.registerAndSignIn(operator.createAnonymousClient());
    ApiClient client = session.getClient();
    String brand = OperatorClient.createUniqueId("Brand");
    String cartPath = " /api/sales/" + sale.id() + "/cart/";
    client.send("PUT /api/likes/" + sale.getFirstSku() + "?sale=" + sale.id()).requireSuccess();
    client.send("PUT /api/follows?brand=" + brand).requireSuccess();
    client.send("PUT" + cartPath + sale.getFirstSku(), Map.of("quantity", 1)).requireSuccess();
    client.withHeader("Idempotency-Key", "k").send("POST" + cartPath + "order").requireSuccess();
    client.send("PUT" + cartPath + sale.getFirstSku(), Map.of("quantity", 1)).requireSuccess();
    String shopperId =
        admin
            .send("GET /api/admin/account?email=" + session.email)
            .requireSuccess()
            .getField("shopper");
    String route = " /api/admin/shoppers/" + shopperId;
    assertThat(admin.send("DELETE" + route).getField("field")).isEqualTo("kind");

    ApiResponse export = admin.send("GET" + route + "?kind=account").requireSuccess();
    assertThat(
            Stream.of(
                    "/account/email",
                    "/likes/0",
                    "/follows/0",
                    "/carts/" + sale.id() + "/" + sale.getFirstSku())
                .map(path -> export.getJson().at(path).asText()))
        .containsExactly(session.email, sale.getFirstSku(), brand, "1");
    assertThat(export.text()).doesNotContain("argon2");
    List<String> keyFragments = List.of(sale.id(), sale.getFirstSku(), shopperId, "login:");
    assertThat(dumpRedisKeys(keyFragments)).contains(session.email, shopperId, brand);

    admin.send("DELETE" + route + "?kind=account").requireSuccess();

    waitUntilAsserted(() -> assertThat(client.send("GET /api/likes").status()).isEqualTo(401));
    assertThat(session.signIn(AccountSession.PASSWORD).status()).isEqualTo(401);
    waitUntilAsserted(
        () ->
            assertThat(
                    Stream.of(session.email, shopperId, brand)
                        .filter((dumpPostgres() + dumpRedisKeys(keyFragments))::contains))
                .isEmpty());
    session.registerAccount("a new beginning").requireSuccess();
    assertThat(session.signIn("a new beginning").requireSuccess().getField("shopper"))
        .isNotEqualTo(shopperId);
  }

  /** Returns every row of every table as text. */
  private String dumpPostgres() throws IOException, SQLException {
    try (Connection connection =
            PostgresUrl.parse(stack.readStatus().path("postgres").asText()).connect();
        Statement statement = connection.createStatement();
        ResultSet resultSet =
            statement.executeQuery(
                """
            select string_agg(query_to_xml(format('select * from %I.%I', schemaname, relname), true, true, '')::text, '')
            from pg_stat_user_tables
            """)) {
      resultSet.next();
      return resultSet.getString(1);
    }
  }

  /** Returns the names and values of the keys whose name contains one of {@code keyFragments}. */
  private String dumpRedisKeys(List<String> keyFragments) throws IOException {
    StringBuilder text = new StringBuilder();
    try (Jedis redis = new Jedis(URI.create(stack.readStatus().path("redis").asText()))) {
      for (String keyFragment : keyFragments) {
        for (String key : redis.keys("*" + keyFragment + "*")) {
          text.append(key)
              .append(
                  switch (redis.type(key)) {
                    case "hash" -> redis.hgetAll(key);
                    case "list" -> redis.lrange(key, 0, -1);
                    case "set" -> redis.smembers(key);
                    case "zset" -> redis.zrange(key, 0, -1);
                    default -> redis.get(key);
                  });
        }
      }
    }
    return text.toString();
  }

  private boolean isInRedisFiles(String text) throws Exception {
    try (Jedis redis = new Jedis(URI.create(stack.readStatus().path("redis").asText()))) {
      // If a file is deleted during the search, grep exits with 2, which counts as no match.
      return ProcessResult.runCommand(
                  Map.of(), "grep", "-rqF", text, redis.configGet("dir").get("dir"))
              .exitStatus()
          == 0;
    }
  }
}
