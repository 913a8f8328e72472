package io.seckill.gateway.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.shopper.ShopperIds;
import io.seckill.gateway.config.GatewayConfigFactory;
import io.seckill.runtime.http.BearerHeader;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ShopperTokenServiceTest {
  private static final Instant EXPIRY = Instant.parse("2200-01-01T00:00:00Z");

  private static ShopperTokenService createService(String... secrets)
      throws GeneralSecurityException {
    return new ShopperTokenService(
        GatewayConfigFactory.of(Map.of("token-secret", String.join(",", secrets))),
        Clock.systemUTC());
  }

  @Test
  void returnsTheShopperIdOfAValidToken() throws Exception {
    String shopperId = ShopperIds.fromMintedId("zoë {1}.example");
    assertThat(
            createService("one")
                .verifyAuthorization("bearer " + createService("one").mintToken(shopperId, EXPIRY)))
        .isEqualTo(shopperId);
  }

  @Test
  void rejectsATokenWithAnyCharacterChanged() throws Exception {
    ShopperTokenService service = createService("one");
    String token = service.mintToken("ann", EXPIRY);
    for (int index = 0; index < token.length(); index++) {
      StringBuilder tampered = new StringBuilder(token);
      tampered.setCharAt(index, (char) (token.charAt(index) + 1));
      assertThatThrownBy(
              () -> service.verifyAuthorization(BearerHeader.format(tampered.toString())))
          .isInstanceOf(RejectionException.class);
    }
  }

  @Test
  void rejectsAMissingExpiredOrWronglySignedToken() throws Exception {
    ShopperTokenService service = createService("one");
    for (String header :
        Arrays.asList(
            null,
            "",
            "Bearer ",
            "Bearer ..",
            BearerHeader.format(service.mintToken("ann", Instant.now())),
            BearerHeader.format(createService("other").mintToken("ann", EXPIRY)))) {
      assertThatThrownBy(() -> service.verifyAuthorization(header))
          .isInstanceOfSatisfying(
              RejectionException.class,
              exception ->
                  assertThat(exception.getRejection().code()).isEqualTo(ErrorCode.UNAUTHORIZED));
    }
  }

  @Test
  void acceptsBothSecretsAndSignsWithTheFirstDuringRotation() throws Exception {
    assertThat(
            createService("new", "old")
                .verifyAuthorization(
                    BearerHeader.format(createService("old").mintToken("ann", EXPIRY))))
        .isEqualTo("ann");
    assertThat(
            createService("new")
                .verifyAuthorization(
                    BearerHeader.format(createService("new", "old").mintToken("ann", EXPIRY))))
        .isEqualTo("ann");
  }
}
