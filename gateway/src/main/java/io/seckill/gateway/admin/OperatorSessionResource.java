package io.seckill.gateway.admin;

import io.quarkus.security.identity.SecurityIdentity;
import io.seckill.gateway.auth.OperatorAuthenticator;
import io.seckill.gateway.auth.OperatorPrincipal;
import io.seckill.gateway.auth.Roles;
import io.seckill.gateway.config.GatewayConfig;
import io.seckill.runtime.concurrent.Futures;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import java.time.Duration;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Exchanges an access key or the admin token for the console's session cookie. */
@Path("/api/admin/session")
@RolesAllowed(Roles.OPERATOR)
@RunOnVirtualThread
public class OperatorSessionResource {
  /** {@code name} is absent for the admin token. */
  @Schema(name = "Session")
  public record OperatorSession(@Nullable String name) {}

  private final OperatorAuthenticator authenticator;
  private final SecurityIdentity identity;
  private final boolean httpsOnly;

  OperatorSessionResource(
      OperatorAuthenticator authenticator, SecurityIdentity identity, GatewayConfig config) {
    this.authenticator = authenticator;
    this.identity = identity;
    this.httpsOnly = config.publicUrl().orElse("").startsWith("https:");
  }

  @GET
  public OperatorSession getSession() {
    return new OperatorSession(((OperatorPrincipal) identity.getPrincipal()).name());
  }

  @POST
  public OperatorSession signIn(@Context HttpServerRequest request) {
    // The cookie is not accepted here, or a session could renew itself indefinitely.
    OperatorPrincipal operator = Futures.await(authenticator.authenticateBearerToken(request));
    setCookie(
        request,
        Futures.await(authenticator.openSession(operator)),
        OperatorAuthenticator.SESSION_TTL);
    return new OperatorSession(operator.name());
  }

  @DELETE
  public void signOut(@Context HttpServerRequest request) {
    Cookie cookie = request.getCookie(OperatorAuthenticator.SESSION_COOKIE);
    Futures.await(authenticator.closeSession(cookie == null ? "" : cookie.getValue()));
    setCookie(request, "", Duration.ZERO);
  }

  private void setCookie(HttpServerRequest request, String sessionToken, Duration maxAge) {
    request
        .response()
        .addCookie(
            Cookie.cookie(OperatorAuthenticator.SESSION_COOKIE, sessionToken)
                .setPath(AdminRouteTable.PATH_PREFIX)
                .setMaxAge(maxAge.toSeconds())
                .setHttpOnly(true)
                .setSameSite(CookieSameSite.STRICT)
                .setSecure(httpsOnly || request.isSSL()));
  }
}
