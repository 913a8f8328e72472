package io.seckill.gateway.sale;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.startsWith;

import io.quarkus.test.junit.QuarkusTest;
import io.seckill.gateway.GatewayTestBase;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PublicSaleResourceTest extends GatewayTestBase {
  @Test
  void returns304UntilTheStockChanges() {
    var sale = new LiveSaleFixture(redis);
    String etag =
        givenAnonymous()
            .get(sale.getPath())
            .then()
            .statusCode(200)
            .header("Cache-Control", startsWith("public"))
            .body("items[0].available", equalTo(10))
            .extract()
            .header("ETag");

    givenAnonymous()
        .header("If-None-Match", "W/" + etag)
        .get(sale.getPath())
        .then()
        .statusCode(304);
    sale.sellAllUnits();
    givenAnonymous()
        .header("If-None-Match", etag)
        .get(sale.getPath())
        .then()
        .statusCode(200)
        .body("items[0].available", equalTo(0));
  }

  @Test
  void servesASettledSaleButOmitsItFromTheList() {
    var liveSale = new LiveSaleFixture(redis);
    var settledSale = new LiveSaleFixture(redis);
    settledSale.settleSale();

    List<String> saleIds = givenAnonymous().get("/api/sales?limit=1000").path("items.id");
    assertThat(saleIds).contains(liveSale.getId()).doesNotContain(settledSale.getId());
    givenAnonymous().get(settledSale.getPath()).then().body("state", equalTo("settled"));
  }

  @Test
  void returns503ForAnUnknownSaleWhileTheSaleIndexIsUnverified() {
    String path = "/api/sales/" + generateId("unknown");
    givenAnonymous().get(path).then().statusCode(404);

    Futures.await(redis.send(Command.DEL, SaleKeys.SALE_LISTS_VERIFIED));
    givenAnonymous().get(path).then().statusCode(503);
  }
}
