package io.seckill.gateway.auth;

import io.seckill.domain.error.ErrorCode;
import io.seckill.gateway.config.GatewayConfig;
import io.seckill.runtime.http.BearerHeader;
import jakarta.inject.Singleton;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Mints and verifies the bearer tokens that a shop gives its signed-in users. Thread-safe. */
@Singleton
public final class ShopperTokenService {
  private final HmacTokenSigner signer;

  ShopperTokenService(GatewayConfig config, Clock clock) throws GeneralSecurityException {
    signer = new HmacTokenSigner(config.tokenSecret(), "shopper", clock);
  }

  public String mintToken(String shopperId, Instant expiry) {
    return signer.signText(shopperId, expiry);
  }

  /** Returns the shopper id in the {@code authorization} header, or throws {@code UNAUTHORIZED}. */
  public String verifyAuthorization(@Nullable String authorization) {
    String shopperId = signer.verifyToken(BearerHeader.parseToken(authorization));
    if (shopperId == null) {
      throw ErrorCode.UNAUTHORIZED.toRejection().toException();
    }
    return shopperId;
  }
}
