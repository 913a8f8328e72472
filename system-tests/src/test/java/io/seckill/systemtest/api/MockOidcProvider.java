package io.seckill.systemtest.api;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.seckill.harness.ApiResponse;
import io.seckill.launcher.process.PortAllocator;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Date;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** An OpenID Connect provider on loopback that serves discovery and keys, and signs tokens. */
final class MockOidcProvider implements AutoCloseable {
  static final String AUDIENCE = "seckill";

  final AtomicInteger keyFetchCount = new AtomicInteger();
  private final HttpServer server;
  volatile RSAKey signingKey = generateKey("first");

  MockOidcProvider() throws IOException, JOSEException {
    server = HttpServer.create(new InetSocketAddress(PortAllocator.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/.well-known/openid-configuration",
        exchange ->
            sendJson(exchange, Map.of("issuer", getIssuer(), "jwks_uri", getIssuer() + "/keys")));
    server.createContext(
        "/keys",
        exchange -> {
          keyFetchCount.incrementAndGet();
          sendJson(exchange, new JWKSet(signingKey).toJSONObject());
        });
    server.start();
  }

  static RSAKey generateKey(String keyId) throws JOSEException {
    return new RSAKeyGenerator(2048).keyID(keyId).generate();
  }

  static String signToken(RSAKey signingKey, JWTClaimsSet.Builder claims) throws JOSEException {
    SignedJWT token =
        new SignedJWT(
            new JWSHeader.Builder(JWSAlgorithm.RS256).keyID(signingKey.getKeyID()).build(),
            claims.build());
    token.sign(new RSASSASigner(signingKey));
    return token.serialize();
  }

  String getIssuer() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Returns the claims of a valid token for {@code subject}. */
  JWTClaimsSet.Builder createClaims(String subject) {
    return new JWTClaimsSet.Builder()
        .issuer(getIssuer())
        .audience(AUDIENCE)
        .subject(subject)
        .expirationTime(Date.from(Instant.now().plusSeconds(3600)));
  }

  String signToken(JWTClaimsSet.Builder claims) throws JOSEException {
    return signToken(signingKey, claims);
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private static void sendJson(HttpExchange exchange, Object body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().write(ApiResponse.JSON.writeValueAsBytes(body));
    }
  }
}
