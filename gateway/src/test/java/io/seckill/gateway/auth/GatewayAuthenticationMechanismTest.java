package io.seckill.gateway.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.notNullValue;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import io.seckill.gateway.GatewayTestBase;
import io.seckill.runtime.http.Problem;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class GatewayAuthenticationMechanismTest extends GatewayTestBase {

  @Test
  void rejectsAMissingTokenBeforeParsingTheBody() {
    givenAnonymous()
        .body("not JSON")
        .post("/api/addresses")
        .then()
        .statusCode(401)
        .contentType(Problem.MEDIA_TYPE)
        .header("WWW-Authenticate", "Bearer")
        .body("code", equalTo("unauthorized"));
  }

  @Test
  void appliesTheShopperRateLimitBeforeValidation() {
    String shopperId = generateId("shopper");
    Response response = givenShopper(shopperId).body("{}").post("/api/addresses");
    assertThat(response.statusCode()).isEqualTo(422);

    for (int i = 0; i < 1000 && response.statusCode() == 422; i++) {
      response = givenShopper(shopperId).body("{}").post("/api/addresses");
    }

    response
        .then()
        .statusCode(429)
        .header("Retry-After", notNullValue())
        .body("code", equalTo("rate-limited"));
  }

  @Test
  void rejectsTheAdminTokenOnAShopperRoute() {
    givenAdmin().get("/api/addresses").then().statusCode(401);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/api/admin/session", "/api;x/admin/session", "/api/admin;x/session"})
  void rejectsAShopperTokenOnAnAdminRoute(String path) {
    givenShopper(generateId("shopper"))
        .urlEncodingEnabled(false)
        .delete(path)
        .then()
        .statusCode(401)
        .body("code", equalTo("unauthorized"));
  }

  @Test
  void grantsTheAdminRoleOnlyToTheAdminToken() {
    Map<String, Object> body = Map.of("shoppers", List.of("ann"));

    givenOperator()
        .body(body)
        .post("/api/admin/shopper-tokens")
        .then()
        .statusCode(403)
        .body("detail", equalTo("Only the admin token may do this"));
    givenAdmin().body(body).post("/api/admin/shopper-tokens").then().statusCode(200);
    givenOperator()
        .get("/api/admin/session")
        .then()
        .statusCode(200)
        .body("name", equalTo(OPERATOR_NAME));
  }
}
