package io.seckill.gateway.engagement;

import static io.vertx.redis.client.Command.HSET;
import static io.vertx.redis.client.Command.ZADD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;

import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.json.Json;
import io.seckill.domain.shopper.BestSeller;
import io.seckill.gateway.GatewayGoldenValues;
import io.seckill.gateway.GatewayTestBase;
import io.seckill.gateway.sale.LiveSaleFixture;
import io.seckill.redis.keys.ShopperKeys;
import io.seckill.runtime.concurrent.Deadline;
import io.seckill.runtime.concurrent.Futures;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class EngagementResourcesTest extends GatewayTestBase {
  private final String shopperId = generateId("shopper");

  @Test
  void addsAndRemovesALikeOfASaleItem() {
    String saleId = new LiveSaleFixture(redis).getId();
    String likePath = "/api/likes/" + LiveSaleFixture.SKU;

    givenShopper(shopperId).put(likePath).then().statusCode(422).body("field", equalTo("sale"));
    givenShopper(shopperId)
        .queryParam("sale", saleId)
        .put("/api/likes/unknown")
        .then()
        .statusCode(404);
    givenShopper(shopperId).queryParam("sale", saleId).put(likePath).then().statusCode(204);
    givenShopper(shopperId).get("/api/likes").then().body("items", contains(LiveSaleFixture.SKU));
    givenShopper(shopperId).delete(likePath).then().statusCode(204);
    givenShopper(shopperId).get("/api/likes").then().body("items", empty());
  }

  @Test
  void listsFollowedBrandsTrimmedAndSorted() {
    givenShopper(shopperId)
        .queryParam("brand", " Zeta ")
        .put("/api/follows")
        .then()
        .statusCode(204);
    givenShopper(shopperId).queryParam("brand", "A/B").put("/api/follows").then().statusCode(204);

    givenShopper(shopperId).get("/api/follows").then().body("items", contains("A/B", "Zeta"));
  }

  @Test
  void countsViewsAndDistinctVisitors() {
    String salePath = new LiveSaleFixture(redis).getPath();
    for (Map<String, String> view :
        List.of(
            Map.of("visitor", "a"),
            Map.of("visitor", "a"),
            Map.of("visitor", "b", "sku", LiveSaleFixture.SKU))) {
      givenAnonymous().body(view).post(salePath + "/views").then().statusCode(204);
    }

    assertThat(
            Deadline.after(Duration.ofSeconds(20))
                .waitUntil(
                    Duration.ofMillis(100),
                    () ->
                        givenAnonymous().get(salePath + "/interest").jsonPath().getInt("visitors")
                            == 2))
        .isTrue();

    givenAnonymous()
        .get(salePath + "/interest")
        .then()
        .body("views", equalTo(2), "items.views", contains(1));
  }

  @Test
  void usesTheReleasedViewKeys() {
    assertThat(PageViewCounter.getCountsKey("noon"))
        .isEqualTo(GatewayGoldenValues.getValue("view-counts-key"));
    assertThat(PageViewCounter.getVisitorsKey("noon"))
        .isEqualTo(GatewayGoldenValues.getValue("visitors-key"));
  }

  @Test
  void listsBestSellersByUnitsSold() {
    for (BestSeller item :
        List.of(new BestSeller("cap", "Cap", "noon", 1), new BestSeller("mug", "Mug", "noon", 5))) {
      Futures.await(
          redis.send(
              ZADD, ShopperKeys.bestSellers(BestSeller.Period.WEEK), item.units(), item.sku()));
      Futures.await(
          redis.send(
              HSET,
              ShopperKeys.bestSellerDetails(BestSeller.Period.WEEK),
              item.sku(),
              Json.toText(item)));
    }

    givenAnonymous()
        .get("/api/best-sellers?period=week")
        .then()
        .statusCode(200)
        .body("items.sku", contains("mug", "cap"));
    givenAnonymous()
        .get("/api/best-sellers?period=year")
        .then()
        .statusCode(422)
        .body("field", equalTo("period"));
  }
}
