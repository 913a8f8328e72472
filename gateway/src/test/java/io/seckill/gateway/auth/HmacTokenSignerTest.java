package io.seckill.gateway.auth;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.GeneralSecurityException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class HmacTokenSignerTest {
  @Test
  void rejectsATokenSignedForAnotherPurpose() throws GeneralSecurityException {
    String token =
        new HmacTokenSigner(List.of("secret"), "link", Clock.systemUTC())
            .signText("text", Instant.now().plusSeconds(3600));

    assertThat(new HmacTokenSigner(List.of("secret"), "link", Clock.systemUTC()).verifyToken(token))
        .isEqualTo("text");
    assertThat(
            new HmacTokenSigner(List.of("secret"), "session", Clock.systemUTC()).verifyToken(token))
        .isNull();
  }
}
