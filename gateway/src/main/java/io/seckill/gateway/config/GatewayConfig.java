package io.seckill.gateway.config;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.util.List;
import java.util.Optional;

/** The gateway's settings. {@code tokenSecret} is {@code SECKILL_TOKEN_SECRET}, and so on. */
@ConfigMapping(prefix = "seckill")
public interface GatewayConfig {
  long DEFAULT_SHOPPER_RATE = 25;

  /** High, since a campus or a mobile carrier puts thousands of shoppers behind one address. */
  long DEFAULT_ADDRESS_RATE = 2500;

  /** All are accepted, so that the token can be rotated. */
  List<String> adminToken();

  /** The first signs tokens, cookies and links, and all are accepted. */
  List<String> tokenSecret();

  /** The payment provider's webhook signing keys. All are accepted. */
  List<String> paymentSecret();

  /** Whether built-in accounts are enabled. */
  @WithDefault("true")
  boolean accounts();

  /** The base URL of mailed links. If its scheme is https, cookies are {@code Secure}. */
  Optional<String> publicUrl();

  /** Requests per second for each shopper. */
  @WithDefault("" + DEFAULT_SHOPPER_RATE)
  long shopperRate();

  /** Requests per second for each client address. */
  @WithDefault("" + DEFAULT_ADDRESS_RATE)
  long addressRate();

  /** Password hashes per minute for each client address. */
  @WithDefault("600")
  long signInsPerMinute();

  /** The networks, in CIDR notation, whose {@code X-Forwarded-For} header is trusted. */
  Optional<List<String>> trustedProxies();

  /** The maximum number of open event streams on this gateway. */
  @WithDefault("50000")
  int maxStreams();

  /** 0 disables the warm-up. */
  @WithDefault("14")
  long warmUpSeconds();

  Oidc oidc();

  Shop shop();

  /** The shop's OpenID Connect provider. */
  interface Oidc {
    Optional<String> issuer();

    Optional<List<String>> audience();

    /** Overrides the {@code jwks_uri} of the issuer's discovery document. */
    Optional<String> keysUrl();
  }

  /** The branding of the pages. */
  interface Shop {
    @WithDefault("Seckill")
    String name();

    Optional<String> logo();

    @WithDefault("#c8371a")
    String color();
  }
}
