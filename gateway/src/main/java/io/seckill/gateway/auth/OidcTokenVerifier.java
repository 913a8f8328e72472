package io.seckill.gateway.auth;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.seckill.domain.crypto.Sha256;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.error.Validation;
import io.seckill.domain.shopper.ShopperIds;
import io.seckill.gateway.config.GatewayConfig;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Verifies the JWTs of the shop's OpenID Connect provider. Signatures are checked off the event
 * loop, and a valid token is cached for {@link #CACHE_TTL}. Thread-safe.
 */
@Startup
@Singleton
final class OidcTokenVerifier {
  private static final Duration CACHE_TTL = Duration.ofMinutes(5);
  private static final int MAX_CLOCK_SKEW_SECONDS = 30;
  private static final int MAX_CONCURRENT_VERIFICATIONS = 4096;

  private record VerifiedToken(ShopperPrincipal principal, Instant expiry) {}

  private final Vertx vertx;
  private final Clock clock;
  private final @Nullable DefaultJWTProcessor<SecurityContext> processor;
  private final Semaphore verificationPermits = new Semaphore(MAX_CONCURRENT_VERIFICATIONS);
  private final Cache<String, VerifiedToken> verifiedTokens =
      Caffeine.newBuilder().maximumSize(100_000).expireAfterWrite(CACHE_TTL).build();

  OidcTokenVerifier(Vertx vertx, GatewayConfig config, Clock clock) {
    Optional<String> issuer = config.oidc().issuer();
    Optional<List<String>> audiences = config.oidc().audience();
    if (issuer.isPresent() != audiences.isPresent()) {
      // Without an audience, a token issued to any other application would be accepted.
      throw new ConfigurationException(
          "SECKILL_OIDC_ISSUER and SECKILL_OIDC_AUDIENCE must be set together");
    }
    this.vertx = vertx;
    this.clock = clock;
    this.processor =
        issuer
            .map(
                issuerUrl ->
                    createProcessor(
                        issuerUrl,
                        audiences.orElseThrow(),
                        new OidcKeySource(issuerUrl, config.oidc().keysUrl().orElse(null))))
            .orElse(null);
  }

  /**
   * Whether OpenID Connect is enabled and {@code token} may be a JWT, which starts with the Base64
   * of a brace.
   */
  boolean supportsToken(String token) {
    return processor != null && token.startsWith("e");
  }

  /** {@code rateLimitCheck} runs before a signature is checked, and may throw a rejection. */
  Future<ShopperPrincipal> authenticateToken(String token, Runnable rateLimitCheck) {
    String digest = Sha256.digestToHex(token);
    VerifiedToken cached = verifiedTokens.getIfPresent(digest);
    if (cached != null && cached.expiry().isAfter(clock.instant())) {
      return Future.succeededFuture(cached.principal());
    }
    rateLimitCheck.run();
    if (!verificationPermits.tryAcquire()) {
      throw ErrorCode.UNAVAILABLE
          .withDetail(
              "The limit of "
                  + MAX_CONCURRENT_VERIFICATIONS
                  + " concurrent token verifications is reached")
          .toException();
    }
    Future<ShopperPrincipal> principal =
        Futures.runOnVirtualThread(
            () -> {
              try {
                VerifiedToken verified = verifyToken(token);
                verifiedTokens.put(digest, verified);
                return verified.principal();
              } finally {
                verificationPermits.release();
              }
            });
    return Future.fromCompletionStage(principal.toCompletionStage(), vertx.getOrCreateContext());
  }

  private VerifiedToken verifyToken(String token) {
    try {
      JWTClaimsSet claims = requireNonNull(processor).process(token, null);
      String subject = Validation.requireText("sub", claims.getSubject(), 255);
      return new VerifiedToken(
          new ShopperPrincipal(ShopperIds.fromOpenIdSubject(subject), ShopperPrincipal.Kind.OPENID),
          claims.getExpirationTime().toInstant().plusSeconds(MAX_CLOCK_SKEW_SECONDS));
    } catch (KeySourceException e) {
      throw RejectionException.ofUnavailable("The OpenID provider", e);
    } catch (ParseException | BadJOSEException | JOSEException | RuntimeException e) {
      // The parser throws an unchecked exception for some malformed tokens.
      throw ErrorCode.UNAUTHORIZED.toRejection().toException();
    }
  }

  private static DefaultJWTProcessor<SecurityContext> createProcessor(
      String issuer, List<String> audiences, OidcKeySource keySource) {
    // No HMAC algorithms, since the provider's public key could be used as their secret.
    Set<JWSAlgorithm> algorithms = new HashSet<>(JWSAlgorithm.Family.RSA);
    algorithms.addAll(JWSAlgorithm.Family.EC);
    var claims =
        new DefaultJWTClaimsVerifier<SecurityContext>(
            new HashSet<>(audiences),
            new JWTClaimsSet.Builder().issuer(issuer).build(),
            Set.of("sub", "exp"),
            Collections.singleton("events")); // This claim identifies a logout token.
    claims.setMaxClockSkew(MAX_CLOCK_SKEW_SECONDS);
    var processor = new DefaultJWTProcessor<SecurityContext>();
    processor.setJWSTypeVerifier(
        new DefaultJOSEObjectTypeVerifier<>(
            JOSEObjectType.JWT,
            new JOSEObjectType("at+jwt"),
            new JOSEObjectType("application/at+jwt"),
            null));
    processor.setJWSKeySelector(new JWSVerificationKeySelector<>(algorithms, keySource));
    processor.setJWTClaimsSetVerifier(claims);
    return processor;
  }
}
