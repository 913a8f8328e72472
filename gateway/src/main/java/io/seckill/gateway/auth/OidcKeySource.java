package io.seckill.gateway.auth;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.Resource;
import com.nimbusds.jose.util.ResourceRetriever;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.seckill.domain.json.Json;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * An OpenID provider's public keys. They are fetched again when they expire or a token names an
 * unknown key id, and cached keys are used during an outage. Thread-safe, and blocking.
 */
final class OidcKeySource implements JWKSource<SecurityContext> {
  private static final Logger LOG = Logger.getLogger(OidcKeySource.class);
  private static final Duration MIN_FETCH_INTERVAL = Duration.ofSeconds(10);
  private static final Duration MAX_OUTAGE = Duration.ofHours(24);
  private static final ResourceRetriever HTTP_RETRIEVER =
      new DefaultResourceRetriever(3000, 3000, 1 << 20);

  private final String issuer;
  private final boolean usesDiscovery;
  private final JWKSource<SecurityContext> source;
  private volatile boolean lastFetchSucceeded;

  /** If {@code keysUrl} is null, it is read from the issuer's discovery document. */
  OidcKeySource(String issuer, @Nullable String keysUrl) {
    this.issuer = issuer;
    this.usesDiscovery = keysUrl == null;
    try {
      URL initialUrl =
          parseSecureUrl(
              usesDiscovery
                  ? issuer.replaceFirst("/$", "") + "/.well-known/openid-configuration"
                  : requireNonNull(keysUrl));
      this.source =
          JWKSourceBuilder.<SecurityContext>create(initialUrl, this::fetchKeys)
              .rateLimited(MIN_FETCH_INTERVAL.toMillis())
              .outageTolerant(MAX_OUTAGE.toMillis())
              .build();
    } catch (MalformedURLException e) {
      throw new ConfigurationException(
          (usesDiscovery ? "SECKILL_OIDC_ISSUER: " : "SECKILL_OIDC_KEYS_URL: ") + e.getMessage());
    }
  }

  @Override
  public List<JWK> get(JWKSelector selector, SecurityContext context) throws KeySourceException {
    try {
      return source.get(selector, context);
    } catch (RateLimitReachedException e) {
      if (lastFetchSucceeded) {
        return List.of(); // The keys were just fetched, and none matches.
      }
      throw e;
    }
  }

  private Resource fetchKeys(URL url) throws IOException {
    try {
      Resource keys = HTTP_RETRIEVER.retrieveResource(usesDiscovery ? discoverKeysUrl(url) : url);
      lastFetchSucceeded = true;
      return keys;
    } catch (IOException e) {
      lastFetchSucceeded = false;
      LOG.warnf("Failed to fetch the OpenID provider's keys from %s: %s", url, e);
      throw e;
    }
  }

  private URL discoverKeysUrl(URL url) throws IOException {
    JsonNode document = Json.MAPPER.readTree(HTTP_RETRIEVER.retrieveResource(url).getContent());
    if (!document.path("issuer").asText().equals(issuer)) {
      throw new IOException(
          "The discovery document's issuer is " + document.path("issuer") + "; expected " + issuer);
    }
    return parseSecureUrl(document.path("jwks_uri").asText());
  }

  /**
   * Requires https except on loopback, since replacing the keys in transit would allow
   * impersonating any shopper.
   */
  private static URL parseSecureUrl(String address) throws MalformedURLException {
    try {
      URI uri = URI.create(address);
      if (uri.getHost() != null
          && ("https".equals(uri.getScheme())
              || ("http".equals(uri.getScheme())
                  && Set.of("127.0.0.1", "[::1]", "localhost").contains(uri.getHost())))) {
        return uri.toURL();
      }
    } catch (IllegalArgumentException e) {
      LOG.debugf(e, "Invalid URL %s", address);
    }
    throw new MalformedURLException(address + " is not an https URL");
  }
}
