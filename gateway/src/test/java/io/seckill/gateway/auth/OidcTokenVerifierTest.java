package io.seckill.gateway.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.gateway.config.GatewayConfigFactory;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Vertx;
import java.time.Clock;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class OidcTokenVerifierTest {
  /** Well-formed, so that verification needs the provider's keys. */
  private static final String TOKEN = "eyJhbGciOiJSUzI1NiJ9.e30.AAAA";

  private final Vertx vertx = Vertx.vertx();

  @AfterEach
  void closeVertx() {
    Futures.await(vertx.close());
  }

  @Test
  void rejectsAMissingAudienceAndAnHttpIssuer() {
    assertThatThrownBy(
            () ->
                new OidcTokenVerifier(
                    vertx,
                    GatewayConfigFactory.of(Map.of("oidc.issuer", "https://id.example")),
                    Clock.systemUTC()))
        .hasMessageContaining("SECKILL_OIDC_AUDIENCE");
    assertThatThrownBy(() -> createVerifier("http://id.example"))
        .hasMessageContainingAll("SECKILL_OIDC_ISSUER", "https");
  }

  @Test
  void reportsUnavailableWhileTheProviderIsDown() {
    int port =
        Futures.await(
                vertx
                    .createHttpServer()
                    .requestHandler(request -> request.response().setStatusCode(500).end())
                    .listen(0, "127.0.0.1"))
            .actualPort();
    OidcTokenVerifier verifier = createVerifier("http://127.0.0.1:" + port);

    for (int i = 0; i < 5; i++) {
      assertThatThrownBy(() -> Futures.await(verifier.authenticateToken(TOKEN, () -> {})))
          .isInstanceOfSatisfying(
              RejectionException.class,
              exception ->
                  assertThat(exception.getRejection().code()).isEqualTo(ErrorCode.UNAVAILABLE));
    }
  }

  private OidcTokenVerifier createVerifier(String issuer) {
    return new OidcTokenVerifier(
        vertx,
        GatewayConfigFactory.of(Map.of("oidc.issuer", issuer, "oidc.audience", "seckill")),
        Clock.systemUTC());
  }
}
