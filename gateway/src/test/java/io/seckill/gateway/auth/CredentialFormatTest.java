package io.seckill.gateway.auth;

import static io.vertx.redis.client.Command.SET;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;

import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.crypto.Sha256;
import io.seckill.gateway.GatewayGoldenValues;
import io.seckill.gateway.GatewayTestBase;
import io.seckill.runtime.concurrent.Futures;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Credentials that release 0.1.0 issued must remain valid. */
@QuarkusTest
class CredentialFormatTest extends GatewayTestBase {
  private static final Instant EXPIRY = Instant.parse("2200-01-01T00:00:00Z");
  private static final ShopperSession SESSION =
      new ShopperSession(
          "0123456789abcdef",
          "fedcba9876543210",
          "account:ann",
          "login-id",
          true,
          1_750_000_000_000L);

  @Test
  void acceptsAReleasedShopperToken() {
    givenBearerToken(GatewayGoldenValues.getValue("shopper-token"))
        .get("/api/account")
        .then()
        .statusCode(200)
        .body("shopper", equalTo("zoë"), "kind", equalTo("minted"));
  }

  @Test
  void acceptsAReleasedSessionCookie() {
    givenAnonymous()
        .cookie("seckill_session", GatewayGoldenValues.getValue("session-cookie"))
        .get("/api/addresses")
        .then()
        .statusCode(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"session", "device"})
  void readsAndWritesTheReleasedCookieFormat(String purpose) throws GeneralSecurityException {
    HmacTokenSigner signer = new HmacTokenSigner(config.tokenSecret(), purpose, Clock.systemUTC());
    String cookie = GatewayGoldenValues.getValue(purpose + "-cookie");

    assertThat(ShopperSession.parse(requireNonNull(signer.verifyToken(cookie)))).isEqualTo(SESSION);
    assertThat(signer.signText(SESSION.toText(), EXPIRY)).isEqualTo(cookie);
  }

  @Test
  void acceptsAReleasedOperatorSession() {
    Futures.await(
        redis.send(
            SET,
            GatewayGoldenValues.getValue("operator-session-key"),
            Sha256.digestToHex(OPERATOR_KEY)));

    givenAnonymous()
        .cookie("seckill_operator", "session-token")
        .get("/api/admin/session")
        .then()
        .statusCode(200)
        .body("name", equalTo(OPERATOR_NAME));
  }
}
