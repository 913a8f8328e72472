package io.seckill.gateway.auth;

import io.quarkus.security.identity.IdentityProviderManager;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.security.runtime.QuarkusSecurityIdentity;
import io.quarkus.vertx.http.runtime.security.ChallengeData;
import io.quarkus.vertx.http.runtime.security.HttpAuthenticationMechanism;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.context.ApplicationScoped;
import java.net.HttpURLConnection;
import java.security.Principal;
import java.util.Set;

/**
 * Provides the identity for {@code @RolesAllowed}, before the request body is read. Proactive
 * authentication is off, so it never runs for a {@code @PermitAll} route. A failure is a {@link
 * RejectionException} (401, 403, 429 or 503), never an anonymous identity.
 */
@ApplicationScoped
class GatewayAuthenticationMechanism implements HttpAuthenticationMechanism {
  private final ShopperAuthenticator shopperAuthenticator;

  GatewayAuthenticationMechanism(ShopperAuthenticator shopperAuthenticator) {
    this.shopperAuthenticator = shopperAuthenticator;
  }

  @Override
  public Uni<SecurityIdentity> authenticate(
      RoutingContext context, IdentityProviderManager identityProviders) {
    // Operators are authenticated earlier, by a filter that also covers the proxied admin routes.
    OperatorPrincipal operator = context.get(OperatorPrincipal.CONTEXT_KEY);
    if (operator != null) {
      return Uni.createFrom()
          .item(
              createIdentity(
                  operator,
                  operator.isAdmin()
                      ? Set.of(Roles.OPERATOR, Roles.ADMIN)
                      : Set.of(Roles.OPERATOR)));
    }
    // The future may complete on another thread; the request must resume on its own context.
    io.vertx.core.Context requestContext = context.vertx().getOrCreateContext();
    return Uni.createFrom()
        .emitter(
            emitter ->
                shopperAuthenticator
                    .authenticateRequest(context.request())
                    .onComplete(
                        result ->
                            requestContext.runOnContext(
                                ignored -> {
                                  if (result.succeeded()) {
                                    emitter.complete(
                                        createIdentity(result.result(), Set.of(Roles.SHOPPER)));
                                  } else {
                                    emitter.fail(result.cause());
                                  }
                                })));
  }

  @Override
  public Uni<ChallengeData> getChallenge(RoutingContext context) {
    return Uni.createFrom()
        .item(new ChallengeData(HttpURLConnection.HTTP_UNAUTHORIZED, "WWW-Authenticate", "Bearer"));
  }

  private static SecurityIdentity createIdentity(Principal principal, Set<String> roles) {
    return QuarkusSecurityIdentity.builder().setPrincipal(principal).addRoles(roles).build();
  }
}
