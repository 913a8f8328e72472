package io.seckill.inventory.saleadmin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.json.Json;
import io.seckill.domain.sale.ProductDetails;
import io.seckill.domain.sale.SaleStatus;
import io.seckill.inventory.InventoryTestBase;
import io.seckill.redis.sale.SaleIndexReader;
import io.seckill.redis.sale.SaleReader;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class AdminSaleResourceTest extends InventoryTestBase {
  @Test
  void createsASaleWithDefaultsAndDebitsItsProduct() {
    Map<String, Object> body = createSaleBody(30);
    body.put("checkoutUrl", "https://shop.example/pay?a=1#top");
    Response response = createSale(body);
    assertThat(response.header("Location")).isEqualTo(salePath);
    assertThat(response.jsonPath().getMap(""))
        .containsEntry("state", "open")
        .containsEntry("currency", "EUR")
        .containsEntry("holdSeconds", 600)
        .containsEntry("graceSeconds", 30)
        .containsEntry("checkoutUrl", "https://shop.example/pay?a=1&orderId={orderId}#top");
    assertThat(getSaleStock("limitPerShopper")).isEqualTo(1);
    assertThat(getSaleStock("available")).isEqualTo(30);
    assertThat(getProductStock()).isEqualTo(70);
    assertThat(Futures.await(new SaleIndexReader(redis).readLiveSaleIds())).contains(saleId);
    assertThat(
            createRequest()
                .queryParams("cursor", saleId.substring(0, saleId.length() - 1), "limit", 1)
                .get("/api/admin/sales")
                .jsonPath()
                .getList("items.id"))
        .containsExactly(saleId);
  }

  @Test
  void debitsNothingForADuplicateIdOrInsufficientStock() {
    createProduct();
    assertRejected(
        createRequest(createSaleBody(101)).post("/api/admin/sales"), ErrorCode.NOT_ENOUGH);
    assertRejected(createRequest().get(salePath), ErrorCode.NOT_FOUND);
    assertStatus(createRequest(createSaleBody(10)).post("/api/admin/sales"), 201);
    assertRejected(
        createRequest(createSaleBody(10)).post("/api/admin/sales"), ErrorCode.ALREADY_EXISTS);
    assertThat(getProductStock()).isEqualTo(90);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"id":null} | id | is required
          {"id":"a b"} | id | must be 1 to 64
          {"items":[]} | items | must have from 1 to 5000 entries
          {"items":[null]} | items[0] | is required
          {"items":[{"sku":"SKU","price":1,"stock":0}]} | items[0].stock | must be from 1 to
          {"items":[{"sku":"unknown","price":1,"stock":1}]} | items[0].sku | names unknown
          {"items":[{"sku":"SKU","price":1,"stock":1},{"sku":"SKU","price":1,"stock":1}]} | items[1].sku | repeats
          {"startsAt":"noon"} | startsAt | must be an RFC 3339 time
          {"endsAt":"2019-01-01T00:00:00Z"} | endsAt | must be after startsAt
          {"payment":null} | payment | is required
          {"holdSeconds":0} | holdSeconds | must be from 1 to 2592000
          {"checkoutUrl":"shop"} | checkoutUrl | must be an http or https URL
          {"queue":{}} | queue | needs
          {"admission":"queue","queue":{"perSecond":0}} | queue.perSecond | must be from 1 to 1000000
          {"admission":"queue","queue":{"passSeconds":2,"headStartSeconds":3}} | queue.headStartSeconds | must be from 0 to 2
          {"admission":"raffle","raffle":{"drawAt":"2021-01-01T00:00:00Z"}} | raffle.drawAt | must be in the future
          """)
  void rejectsAnInvalidField(String overridesJson, String field, String expectedMessage) {
    createProduct();
    Map<String, Object> body = createSaleBody(1);
    Map<?, ?> overrides = Json.read(overridesJson.replace("SKU", sku).getBytes(UTF_8), Map.class);
    overrides.forEach((name, value) -> body.put((String) name, value));
    assertInvalid(createRequest(body).post("/api/admin/sales"), field, expectedMessage);
    assertThat(getProductStock()).isEqualTo(INITIAL_PRODUCT_STOCK);
  }

  @Test
  void rejectsAnOversizedItemListBeforeItsInvalidItems() {
    Map<String, Object> body = createSaleBody(1);
    body.put("items", Collections.nCopies(100_000, Map.of()));

    assertInvalid(
        createRequest(body).post("/api/admin/sales"), "items", "must have from 1 to 5000 entries");
  }

  @Test
  void editMovesOnlyTheDifferenceAndKeepsTheRaffleSeed() {
    Response createResponse = createSale(createScheduledRaffleBody(30));
    Map<String, Object> body = createScheduledRaffleBody(10);
    body.remove("id");
    Response editResponse =
        assertStatus(
            createRequest(body).header("If-Match", createResponse.header("ETag")).put(salePath),
            200);
    assertThat(editResponse.<String>path("raffle.seedHash"))
        .isNotNull()
        .isEqualTo(createResponse.path("raffle.seedHash"));
    assertThat(readState().status().stage()).isEqualTo(SaleStatus.Stage.ARMED);
    assertThat(getSaleStock("stock")).isEqualTo(10);
    assertThat(getProductStock()).isEqualTo(90);
    assertRejected(
        createRequest(body).header("If-Match", createResponse.header("ETag")).put(salePath),
        ErrorCode.STALE);
  }

  @Test
  void editCreditsAllUnitsOfARemovedItem() {
    createSale(createScheduledRaffleBody(30));
    assertStatus(createRequest(createProductBody()).put(productPath + "2"), 201);
    Map<String, Object> body = createScheduledRaffleBody(30);
    body.put("items", List.of(Map.of("sku", sku + "2", "price", 1, "stock", 1)));
    assertStatus(createRequest(body).put(salePath), 200);
    assertThat(readState().stock()).containsOnlyKeys(sku + "2");
    assertThat(getProductStock()).isEqualTo(INITIAL_PRODUCT_STOCK);
  }

  @Test
  void acceptsItsOwnResponseAsAnEdit() {
    Map<String, Object> view = createSale(createScheduledRaffleBody(30)).jsonPath().getMap("");
    assertThat(
            assertStatus(createRequest(view).put(salePath), 200)
                .jsonPath()
                .<String, Object>getMap(""))
        .isEqualTo(view);
  }

  @Test
  void editWaitsUntilStockMovesHaveLeftTheOutbox() {
    createSale(createScheduledRaffleBody(30));
    assertStatus(moveStock("add", 5, "key"), 200);
    assertRejected(
        createRequest(createScheduledRaffleBody(10)).put(salePath), ErrorCode.UNAVAILABLE);
    assertThat(getProductStock()).isEqualTo(65);
    drainOutbox();
    assertStatus(createRequest(createScheduledRaffleBody(10)).put(salePath), 200);
    assertThat(getProductStock()).isEqualTo(90);
  }

  @Test
  void rejectsAnEditOfAnOpenSaleOrOfItsId() {
    Map<String, Object> body = createSaleBody(30);
    createSale(body);
    assertRejected(createRequest(body).put(salePath), ErrorCode.ALREADY_OPENED);
    body.put("id", "other");
    assertInvalid(createRequest(body).put(salePath), "id", "cannot be changed");
  }

  @Test
  void refillsProductDetailsAfterAnEditAndAfterExpiry() {
    createSale(createSaleBody(1));
    assertStatus(
        createRequest(Map.of("name", "Renamed", "listPrice", 1, "currency", "USD"))
            .put(productPath),
        200);
    Map<String, ProductDetails> expectedDetails =
        Map.of(sku, new ProductDetails("Renamed", null, null, null, null));
    SaleReader saleReader = new SaleReader(redis, saleId);
    assertThat(Futures.await(saleReader.readProductDetails(List.of(sku))))
        .isEqualTo(expectedDetails);
    Futures.await(redis.send(Command.DEL, keys.product(sku)));
    assertStatus(createRequest().post("/internal/sales/" + saleId + "/details"), 204);
    assertThat(Futures.await(saleReader.readProductDetails(List.of(sku))))
        .isEqualTo(expectedDetails);
    assertThat(hasKey(keys.productRefillLease())).isFalse();
  }

  private Map<String, Object> createScheduledRaffleBody(long units) {
    Map<String, Object> body = createSaleBody(units);
    body.putAll(Map.of("startsAt", "2099-01-01T00:00:00Z", "admission", "raffle"));
    return body;
  }
}
