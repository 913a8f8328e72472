package io.seckill.inventory.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import io.seckill.domain.error.ErrorCode;
import io.seckill.inventory.InventoryTestBase;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@QuarkusTest
class ProductResourceTest extends InventoryTestBase {
  private static final String CSV_HEADER = "sku,name,list_price,currency,stock,image_url\n";

  @Test
  void createsAndNormalizesAProduct() {
    Map<String, Object> body = createProductBody();
    body.putAll(Map.of("description", "Two\nlines", "brand", " "));
    assertStatus(createRequest(body).put(productPath), 201);
    assertThat(createRequest().get(productPath).jsonPath().getMap(""))
        .isEqualTo(
            Map.of(
                "sku",
                sku,
                "name",
                "Lamp",
                "description",
                "Two\nlines",
                "listPrice",
                4990,
                "currency",
                "EUR",
                "stock",
                100));
  }

  @Test
  void updatesOnlyAtTheExpectedRevisionAndKeepsOmittedStock() {
    createProduct();
    String entityTag = createRequest().get(productPath).header("ETag");
    Map<String, Object> body = Map.of("name", "Desk lamp", "listPrice", 1, "currency", "EUR");
    assertStatus(createRequest(body).header("If-Match", entityTag).put(productPath), 200);
    assertRejected(
        createRequest(body).header("If-Match", entityTag).put(productPath), ErrorCode.STALE);
    assertRejected(
        createRequest(body).header("If-None-Match", "*").put(productPath), ErrorCode.STALE);
    assertThat(getProductStock()).isEqualTo(INITIAL_PRODUCT_STOCK);
  }

  static Stream<Arguments> listInvalidFields() {
    return Stream.of(
        Arguments.of("name", null, "is required"),
        Arguments.of("name", " ", "must not be blank"),
        Arguments.of("description", "a\0", "must be printable"),
        Arguments.of("description", "a".repeat(10_001), "must be at most 10000 characters"),
        Arguments.of("imageUrl", "ftp://example.com/a.png", "must be an http or https URL"),
        Arguments.of("listPrice", -1, "must be from 0 to 100000000000"),
        Arguments.of("listPrice", "1", "must be a whole number"),
        Arguments.of("currency", "EURO", "must be an ISO 4217 code"),
        Arguments.of("stock", -1, "must be from 0 to"),
        Arguments.of("colour", "red", "is not a known field"));
  }

  @ParameterizedTest(name = "{0} {2}")
  @MethodSource("listInvalidFields")
  void rejectsAnInvalidField(String field, Object value, String expectedMessage) {
    Map<String, Object> body = createProductBody();
    body.put(field, value);
    assertInvalid(createRequest(body).put(productPath), field, expectedMessage);
    assertRejected(createRequest().get(productPath), ErrorCode.NOT_FOUND);
  }

  @Test
  void rejectsAnInvalidSkuQueryOrBody() {
    assertInvalid(
        createRequest(createProductBody()).put("/api/admin/products/a b"),
        "sku",
        "must be 1 to 64");
    assertInvalid(
        createRequest().queryParam("cursor", "a b").get("/api/admin/products"),
        "cursor",
        "must be 1 to 64");
    assertRejected(createRequest().put(productPath), ErrorCode.MALFORMED);
    assertRejected(createRequest(List.of()).put(productPath), ErrorCode.MALFORMED);
  }

  @Test
  void searchesImportedProductsInPages() {
    assertStatus(importCsv(sku + "1,A,1,EUR,1,\n" + sku + "2,B,2,EUR,2,", false), 200);
    Response firstPage =
        createRequest()
            .queryParams("q", sku.toUpperCase(Locale.ROOT), "limit", 1)
            .get("/api/admin/products");
    Response secondPage =
        createRequest()
            .queryParams("q", sku, "cursor", firstPage.<String>path("next"))
            .get("/api/admin/products");
    assertThat(firstPage.jsonPath().getList("items.sku")).containsExactly(sku + "1");
    assertThat(secondPage.jsonPath().getList("items.sku")).containsExactly(sku + "2");
    assertThat(secondPage.<String>path("next")).isNull();
  }

  @Test
  void importKeepsTheStockOfAnEmptyCell() {
    createProduct();
    Response response = importCsv(sku + ",Renamed,1.50,EUR,,\n" + sku + "2,New,2,EUR,7,", false);
    assertThat(response.jsonPath().getMap("")).isEqualTo(Map.of("created", 1, "updated", 1));
    assertThat(createRequest().get(productPath).jsonPath().getMap(""))
        .containsEntry("name", "Renamed")
        .containsEntry("listPrice", 150)
        .containsEntry("stock", 100);
  }

  @Test
  void dryRunWritesNothing() {
    assertThat(importCsv(sku + ",A,1,EUR,1,", true).<String>path("sample[0].sku")).isEqualTo(sku);
    assertRejected(createRequest().get(productPath), ErrorCode.NOT_FOUND);
  }

  @Test
  void importAppliesTheRequestConstraintsAndIsAtomic() {
    Response response =
        importCsv(
            sku + ",A,1,EUR,1,\nB," + "b".repeat(201) + ",1,EUR,1,\nC,C,1,EUR,1,c.png", false);
    assertRejected(response, ErrorCode.INVALID);
    assertThat(response.<String>path("detail").lines())
        .containsExactly(
            "Row 3, column name: must be at most 200 characters",
            "Row 4, column image_url: must be an http or https URL");
    assertRejected(createRequest().get(productPath), ErrorCode.NOT_FOUND);
  }

  private static Response importCsv(String rows, boolean dryRun) {
    return createRequest()
        .contentType("text/csv")
        .body((CSV_HEADER + rows).getBytes(UTF_8))
        .queryParam("dryRun", dryRun)
        .post("/api/admin/products/import");
  }
}
