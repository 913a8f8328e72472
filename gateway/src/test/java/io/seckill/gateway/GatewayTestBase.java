package io.seckill.gateway;

import static io.restassured.RestAssured.given;
import static io.vertx.redis.client.Command.SADD;
import static io.vertx.redis.client.Command.SET;

import io.quarkus.test.common.QuarkusTestResource;
import io.restassured.specification.RequestSpecification;
import io.seckill.domain.admin.OperatorKeyIndex;
import io.seckill.domain.crypto.Sha256;
import io.seckill.domain.json.Json;
import io.seckill.domain.shopper.ShopperChange;
import io.seckill.gateway.auth.ShopperTokenService;
import io.seckill.gateway.config.GatewayConfig;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.redis.keys.ShopperKeys;
import io.seckill.runtime.concurrent.Futures;
import io.seckill.runtime.http.BearerHeader;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/**
 * The base of the gateway's {@code @QuarkusTest} classes. They share one gateway and one engine,
 * which is not flushed between tests, so each test uses its own shopper and sale ids.
 */
@QuarkusTestResource(GatewayTestEnvironment.class)
@Timeout(60)
@SuppressWarnings("NullAway.Init") // Quarkus injects the fields.
public abstract class GatewayTestBase {
  protected static final String OPERATOR_NAME = "olivia";
  protected static final String OPERATOR_KEY = OperatorKeyIndex.ACCESS_KEY_PREFIX + "test";

  @Inject protected RedisClient redis;
  @Inject protected GatewayConfig config;
  @Inject ShopperTokenService tokenService;
  protected FakeBackendService inventoryService;
  protected FakeBackendService orderService;

  /** Clears the stubs, and writes the keys that the two services write when they start. */
  @BeforeEach
  protected void resetServices() {
    inventoryService.clearStubsAndRequests();
    orderService.clearStubsAndRequests();
    Futures.await(redis.send(SET, SaleKeys.SALE_LISTS_VERIFIED, 1));
    Futures.await(
        redis.send(
            SET,
            OperatorKeyIndex.REDIS_KEY,
            Json.toText(
                new OperatorKeyIndex(Map.of(Sha256.digestToHex(OPERATOR_KEY), OPERATOR_NAME)))));
    for (ShopperChange.Kind kind : ShopperChange.Kind.values()) {
      Futures.await(redis.send(SADD, ShopperKeys.RESTORED, ShopperKeys.getRestoredMember(kind)));
    }
  }

  protected static String generateId(String prefix) {
    return prefix + "-" + UUID.randomUUID();
  }

  protected static RequestSpecification givenAnonymous() {
    return given().contentType("application/json");
  }

  protected RequestSpecification givenShopper(String shopperId) {
    return givenBearerToken(tokenService.mintToken(shopperId, Instant.now().plusSeconds(3600)));
  }

  protected static RequestSpecification givenOperator() {
    return givenBearerToken(OPERATOR_KEY);
  }

  protected RequestSpecification givenAdmin() {
    return givenBearerToken(config.adminToken().getFirst());
  }

  protected static RequestSpecification givenBearerToken(String token) {
    return givenAnonymous().header("Authorization", BearerHeader.format(token));
  }
}
