package io.seckill.inventory;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import io.seckill.domain.error.ErrorCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class InventoryAuthenticationTest extends InventoryTestBase {
  @ParameterizedTest
  @CsvSource({
    "GET, /api/admin/products",
    "POST, /api/admin/sales",
    "POST, /api/admin/operators",
    "POST, /internal/sales/noon/commands",
    "PUT, /internal/rehearsals/noon"
  })
  void rejectsAMissingOrWrongServiceSecret(String method, String path) {
    assertRejected(RestAssured.given().request(method, path), ErrorCode.UNAUTHORIZED);
    assertRejected(
        RestAssured.given().header("Authorization", "Bearer wrong").request(method, path),
        ErrorCode.UNAUTHORIZED);
  }

  @Test
  void servesReadinessWithoutTheSecret() {
    assertStatus(RestAssured.get("/q/health/ready"), 200);
  }
}
