package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ApiClient;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.SaleClient;
import io.seckill.systemtest.support.AccountSession;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import redis.clients.jedis.Jedis;

@Isolated("Deletes all shoppers' keys from the shared Redis")
final class ShopperDataRecoveryIT extends AbstractSharedStackTest {
  @Test
  void restoresShopperDataFromPostgresWithoutServingPartialResults() throws Exception {
    SaleClient sale = openSale(1, 1);
    AccountSession session = AccountSession.registerAndSignIn(operator.createAnonymousClient());
    ApiClient signedOut = session.getClient();
    session.sendRequest("DELETE /api/account/session", "").requireSuccess();
    String shopperId = session.signIn(AccountSession.PASSWORD).requireSuccess().getField("shopper");
    ApiClient client = session.getClient();
    client.send("POST /api/addresses", ADDRESS).requireSuccess();
    client.send("PUT /api/likes/" + sale.getFirstSku() + "?sale=" + sale.id()).requireSuccess();
    client.send("PUT /api/follows?brand=Acme").requireSuccess();
    List<String> routes =
        List.of("GET /api/account", "GET /api/addresses", "GET /api/likes", "GET /api/follows");
    List<String> expectedBodies =
        routes.stream().map(route -> client.send(route).requireSuccess().text()).toList();
    admin
        .send("GET /api/admin/account?email=" + session.email)
        .requireSuccess(); // Blocks until Postgres has the shopper's records.

    try (Jedis redis = new Jedis(URI.create(stack.readStatus().path("redis").asText()))) {
      redis.del(
          Stream.of("shopper*", "login:*", "product:*")
              .flatMap(pattern -> redis.keys(pattern).stream())
              .toArray(String[]::new));
    }

    assertThat(routes.stream().map(route -> sendUntilNotRetryable(() -> client.send(route)).text()))
        .containsExactlyElementsOf(expectedBodies);
    assertThat(sendUntilNotRetryable(() -> signedOut.send("GET /api/likes")).status())
        .isEqualTo(401);
    assertThat(
            sendUntilNotRetryable(
                    () -> session.createSecondDevice().signIn(AccountSession.PASSWORD))
                .getField("shopper"))
        .isEqualTo(shopperId);
    assertThat(
            operator
                .createAnonymousClient()
                .send("GET /api/sales/" + sale.id() + "/interest")
                .getJson()
                .at("/items/0/likes")
                .asLong())
        .isOne();
  }

  /** Repeats {@code request}, and returns the first response that is not retryable. */
  private static ApiResponse sendUntilNotRetryable(Supplier<ApiResponse> request) {
    return Awaitility.await()
        .pollDelay(Duration.ZERO)
        .atMost(Duration.ofSeconds(45))
        .until(request::get, response -> !response.isRetryable());
  }
}
