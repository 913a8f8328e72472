package io.seckill.gateway.auth;

import io.quarkus.security.ForbiddenException;
import io.seckill.domain.error.ErrorCode;
import io.seckill.runtime.http.ProblemExceptionMapper;
import io.vertx.ext.web.RoutingContext;
import org.jboss.resteasy.reactive.RestResponse;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Maps a failed {@code @RolesAllowed} check to a problem, in place of Quarkus's empty 403. */
final class ForbiddenExceptionMapper {
  /** A shopper's credentials are not valid for the admin API, so they get 401 there. */
  @ServerExceptionMapper(ForbiddenException.class)
  RestResponse<byte[]> mapForbidden(RoutingContext context) {
    return ProblemExceptionMapper.toResponse(
        context.get(OperatorPrincipal.CONTEXT_KEY) == null
            ? ErrorCode.UNAUTHORIZED.toRejection()
            : OperatorPrincipal.ADMIN_REQUIRED);
  }
}
