package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import io.seckill.harness.ApiClient;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.SaleClient;
import io.seckill.harness.ShopperClient;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.ResourceLock;

@ExtendWith(SecondGatewayExtension.class)
@ResourceLock("oidc-signing-key")
final class OidcAuthenticationIT extends AbstractSharedStackTest {
  private final ApiClient gateway = SecondGatewayExtension.getFixture().client();
  private final MockOidcProvider oidcProvider = SecondGatewayExtension.getFixture().oidcProvider();

  @Test
  void keepsOidcShoppersSeparateFromMintedIds() throws Exception {
    SaleClient sale = openSale(2, 1, Map.of("audience", "own"));
    String token = oidcProvider.signToken(oidcProvider.createClaims(ann.id()));
    ShopperClient oidcShopper = new ShopperClient(ann.id(), gateway.withToken(token));

    String orderId = oidcShopper.buyOneUnit(sale);

    assertThat(oidcShopper.api().send("GET /api/account").getField("kind")).isEqualTo("openid");
    assertThat(ann.getOrder(orderId).status()).isEqualTo(404);
    assertThat(operator.signIn(List.of("openid:" + ann.id())).getFirst().getOrder(orderId).status())
        .isEqualTo(404);
    assertThat(
            admin
                .send("GET /api/admin/shoppers/openid:" + ann.id() + "?kind=openid")
                .requireSuccess()
                .text())
        .contains(orderId);
    assertThat(operator.createAnonymousClient().withToken(token).send("GET /api/account").status())
        .as("status at the gateway without an OIDC provider")
        .isEqualTo(401);
  }

  @Test
  void rejectsInvalidTokens() throws Exception {
    String validToken = oidcProvider.signToken(oidcProvider.createClaims("ann"));
    assertThat(getAccountStatus(validToken)).isEqualTo(200);
    String[] parts = validToken.split("\\.", -1);
    SignedJWT signedWithPublicKey =
        new SignedJWT(
            new JWSHeader.Builder(JWSAlgorithm.HS256)
                .keyID(oidcProvider.signingKey.getKeyID())
                .build(),
            oidcProvider.createClaims("ann").build());
    signedWithPublicKey.sign(new MACSigner(oidcProvider.signingKey.toPublicKey().getEncoded()));
    Map<String, String> invalidTokens = new HashMap<>();
    invalidTokens.put(
        "expired",
        oidcProvider.signToken(
            oidcProvider
                .createClaims("ann")
                .expirationTime(Date.from(Instant.now().minusSeconds(60)))));
    invalidTokens.put(
        "without expiry",
        oidcProvider.signToken(oidcProvider.createClaims("ann").expirationTime(null)));
    invalidTokens.put(
        "not valid yet",
        oidcProvider.signToken(
            oidcProvider
                .createClaims("ann")
                .notBeforeTime(Date.from(Instant.now().plusSeconds(1800)))));
    invalidTokens.put(
        "of another issuer",
        oidcProvider.signToken(oidcProvider.createClaims("ann").issuer("https://other.example")));
    invalidTokens.put(
        "for another audience",
        oidcProvider.signToken(oidcProvider.createClaims("ann").audience("other")));
    invalidTokens.put(
        "for no audience",
        oidcProvider.signToken(oidcProvider.createClaims("ann").claim("aud", null)));
    invalidTokens.put("without subject", oidcProvider.signToken(oidcProvider.createClaims(null)));
    invalidTokens.put(
        "with too long a subject",
        oidcProvider.signToken(oidcProvider.createClaims("x".repeat(256))));
    invalidTokens.put(
        "for logging out",
        oidcProvider.signToken(oidcProvider.createClaims("ann").claim("events", Map.of())));
    invalidTokens.put(
        "by another key",
        MockOidcProvider.signToken(
            MockOidcProvider.generateKey(oidcProvider.signingKey.getKeyID()),
            oidcProvider.createClaims("ann")));
    invalidTokens.put(
        "with other claims",
        parts[0]
            + "."
            + oidcProvider.createClaims("bob").build().toPayload().toBase64URL()
            + "."
            + parts[2]);
    invalidTokens.put(
        "unsigned", new PlainJWT(oidcProvider.createClaims("ann").build()).serialize());
    invalidTokens.put("with the public key as a secret", signedWithPublicKey.serialize());
    invalidTokens.put("malformed", "e30.e30.e30");

    invalidTokens.forEach(
        (description, token) -> assertThat(getAccountStatus(token)).as(description).isEqualTo(401));
  }

  @Test
  void rejectsACachedTokenAfterItExpires() throws Exception {
    AtomicReference<String> token = new AtomicReference<>();
    waitUntilAsserted(
        () -> {
          // The allowed clock skew is 30 seconds, so this token is valid for 4 more.
          token.set(
              oidcProvider.signToken(
                  oidcProvider
                      .createClaims("ann")
                      .expirationTime(Date.from(Instant.now().minusSeconds(26)))));
          assertThat(getAccountStatus(token.get())).isEqualTo(200);
        });

    waitUntilAsserted(() -> assertThat(getAccountStatus(token.get())).isEqualTo(401));
  }

  @Test
  void fetchesARotatedKeyButThrottlesFetchesForUnknownKeys() throws Exception {
    RSAKey rotatedKey = MockOidcProvider.generateKey(OperatorClient.createUniqueId("key"));
    String token = MockOidcProvider.signToken(rotatedKey, oidcProvider.createClaims("ann"));
    int initialFetchCount = oidcProvider.keyFetchCount.get();

    assertThat(
            countOutcomes(
                sendConcurrently(100, i -> gateway.withToken(token).send("GET /api/account"))))
        .containsOnlyKeys("401 unauthorized");
    assertThat(oidcProvider.keyFetchCount.get() - initialFetchCount).isLessThan(10);

    oidcProvider.signingKey = rotatedKey;
    waitUntilAsserted(() -> assertThat(getAccountStatus(token)).isEqualTo(200));
  }

  private int getAccountStatus(String token) {
    return gateway.withToken(token).send("GET /api/account").status();
  }
}
