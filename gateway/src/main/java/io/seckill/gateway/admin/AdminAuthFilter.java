package io.seckill.gateway.admin;

import io.seckill.domain.error.ErrorCode;
import io.seckill.gateway.auth.OperatorAuthenticator;
import io.seckill.gateway.auth.OperatorPrincipal;
import io.seckill.runtime.http.ProblemExceptionMapper;
import io.vertx.core.Future;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/**
 * Authenticates each admin API request before its body is read, and records it in the audit log. It
 * is a Vert.x handler, since the proxied routes never reach Quarkus REST.
 */
@Singleton
final class AdminAuthFilter {
  /** After the body size limit, and before every route that sends a response. */
  private static final int ROUTE_ORDER = -1;

  private final OperatorAuthenticator authenticator;
  private final AuditLogRecorder auditLog;

  AdminAuthFilter(OperatorAuthenticator authenticator, AuditLogRecorder auditLog) {
    this.authenticator = authenticator;
    this.auditLog = auditLog;
  }

  void registerRoute(@Observes Router router) {
    router
        .route(AdminRouteTable.PATH_PREFIX + "*")
        .order(ROUTE_ORDER)
        .handler(this::authenticateRequest);
  }

  private void authenticateRequest(RoutingContext context) {
    Future<OperatorPrincipal> authentication =
        Future.succeededFuture(context.request().pause())
            .compose(authenticator::authenticateRequest);
    // Continues on the connection's event loop.
    Future.fromCompletionStage(
            authentication.toCompletionStage(), context.vertx().getOrCreateContext())
        .onComplete(
            operator -> authorizeRequest(context, operator),
            failure ->
                ProblemExceptionMapper.sendProblem(
                    context, ProblemExceptionMapper.toRejection(failure)));
  }

  private void authorizeRequest(RoutingContext context, OperatorPrincipal operator) {
    String path = AdminRouteTable.getRelativePath(context);
    auditLog.recordRequest(
        context, operator, path.replaceAll(";[^/]*", "").replaceFirst("^/+", ""));
    if (path.contains(";")) {
      // Quarkus REST drops matrix parameters, so it would serve a path other than the one checked.
      ProblemExceptionMapper.sendProblem(
          context, ErrorCode.MALFORMED.withDetail("A semicolon in a path must be sent as %3B"));
    } else if (!operator.isAdmin()
        && AdminRouteTable.requiresAdminToken(context.request().method(), path)) {
      ProblemExceptionMapper.sendProblem(context, OperatorPrincipal.ADMIN_REQUIRED);
    } else {
      context.put(OperatorPrincipal.CONTEXT_KEY, operator).next();
    }
  }
}
