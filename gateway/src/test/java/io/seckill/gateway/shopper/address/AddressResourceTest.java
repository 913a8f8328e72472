package io.seckill.gateway.shopper.address;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.nullValue;

import io.quarkus.test.junit.QuarkusTest;
import io.seckill.gateway.GatewayTestBase;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class AddressResourceTest extends GatewayTestBase {
  private static final Map<String, String> ADDRESS =
      Map.of("name", "Ann", "line1", "1 Main St", "line2", " ", "city", "Oslo", "country", "NO");

  private final String shopperId = generateId("shopper");

  @Test
  void returnsTheSameIdForAnEqualAddress() {
    String addressId = saveAddress();

    assertThat(saveAddress()).isEqualTo(addressId);
    givenShopper(shopperId)
        .get("/api/addresses")
        .then()
        .body("items.id", contains(addressId), "items[0].line2", nullValue());
  }

  @Test
  void deletesOnlyTheShoppersOwnAddress() {
    String path = "/api/addresses/" + saveAddress();

    givenShopper(generateId("other")).delete(path).then().statusCode(404);
    givenShopper(shopperId).delete(path).then().statusCode(204);
    givenShopper(shopperId).get("/api/addresses").then().body("items", empty());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                       | 422 | name is required
          {"name":" "}             | 422 | name must not be blank
          {"name":"A","line1":"B"} | 422 | city is required
          {"floor":1}              | 422 | floor is not a known field
          []                       | 400 | The body must be one JSON object
          ''                       | 400 | The body must be one JSON object
          """)
  void reportsTheFirstInvalidField(String body, int expectedStatus, String expectedDetail) {
    givenShopper(shopperId)
        .body(body)
        .post("/api/addresses")
        .then()
        .statusCode(expectedStatus)
        .body("detail", equalTo(expectedDetail));
  }

  @Test
  void rejectsABodyOverTheSizeLimit() {
    givenShopper(shopperId)
        .body(" ".repeat(65 << 10))
        .post("/api/addresses")
        .then()
        .statusCode(413)
        .body("detail", equalTo("The body may be up to 65536 bytes"));
  }

  private String saveAddress() {
    return givenShopper(shopperId)
        .body(ADDRESS)
        .post("/api/addresses")
        .then()
        .statusCode(201)
        .extract()
        .path("id");
  }
}
