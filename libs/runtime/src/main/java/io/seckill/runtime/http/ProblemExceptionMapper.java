package io.seckill.runtime.http;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.json.Json;
import io.seckill.runtime.validation.ConstraintViolations;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import jakarta.validation.ConstraintViolationException;
import jakarta.ws.rs.WebApplicationException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.RestResponse;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;
import org.jspecify.annotations.Nullable;

/** Maps every exception to an RFC 9457 response. */
public final class ProblemExceptionMapper {
  private static final Logger LOG = Logger.getLogger(ProblemExceptionMapper.class);

  /** SQLSTATE classes: connection, resources, shutdown, transaction rollback and lock timeout. */
  private static final Pattern TRANSIENT_SQL_STATE = Pattern.compile("(08|53|57|40|55).*");

  @ServerExceptionMapper
  RestResponse<byte[]> mapException(Throwable failure, HttpServerRequest request) {
    return toResponse(toRejection(failure, request));
  }

  /** Takes precedence over the mapper of the Hibernate Validator extension. */
  @ServerExceptionMapper
  RestResponse<byte[]> mapViolations(ConstraintViolationException failure) {
    return toResponse(ConstraintViolations.toRejection(failure.getConstraintViolations()));
  }

  public static RestResponse<byte[]> toResponse(Rejection rejection) {
    RestResponse.ResponseBuilder<byte[]> response =
        RestResponse.ResponseBuilder.create(Problem.getHttpStatus(rejection.code()));
    writeHeaders(rejection, response::header);
    return response.entity(Json.toBytes(Problem.of(rejection))).build();
  }

  /** Sends {@code rejection} from a plain Vert.x route. */
  public static void sendProblem(RoutingContext context, Rejection rejection) {
    // An unread body would block the connection's next request.
    if (!context.request().isEnded()) {
      context.request().resume();
    }
    HttpServerResponse response =
        context.response().setStatusCode(Problem.getHttpStatus(rejection.code()));
    writeHeaders(rejection, response::putHeader);
    response.end(Buffer.buffer(Json.toBytes(Problem.of(rejection))));
  }

  public static Rejection toRejection(Throwable failure) {
    return toRejection(failure, null);
  }

  /** Logs an unexpected {@code failure} under the id of {@code request}. */
  public static Rejection toRejection(Throwable failure, @Nullable HttpServerRequest request) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof RejectionException exception) {
        return exception.getRejection();
      }
      if (cause instanceof WebApplicationException http) {
        return switch (http.getResponse().getStatus()) {
          case 404 -> ErrorCode.NOT_FOUND.toRejection();
          case 405 -> ErrorCode.METHOD_NOT_ALLOWED.toRejection();
          case 413 -> ErrorCode.TOO_LARGE.toRejection();
          case 415 -> ErrorCode.UNSUPPORTED_MEDIA_TYPE.toRejection();
          default -> ErrorCode.MALFORMED.toRejection();
        };
      }
      if (cause instanceof SQLException sql && isTransient(sql)) {
        return ErrorCode.UNAVAILABLE.withDetail(
            "Postgres is unavailable (SQLSTATE "
                + Objects.requireNonNullElse(sql.getSQLState(), "none")
                + ")");
      }
    }
    String requestId = RequestId.getOrGenerate(request);
    RequestId.log(LOG, Logger.Level.ERROR, requestId, "failed", failure);
    return ErrorCode.INTERNAL.withDetail("The log has the cause, under request " + requestId);
  }

  /** Whether the statement may succeed if retried. Connection pool timeouts have no SQLSTATE. */
  public static boolean isTransient(SQLException failure) {
    return failure.getSQLState() == null
        || TRANSIENT_SQL_STATE.matcher(failure.getSQLState()).matches();
  }

  private static void writeHeaders(Rejection rejection, BiConsumer<String, String> header) {
    header.accept("Content-Type", Problem.MEDIA_TYPE);
    if (rejection.retryAfterSeconds() != null) {
      header.accept("Retry-After", rejection.retryAfterSeconds().toString());
    } else if (rejection.code() == ErrorCode.UNAVAILABLE) {
      header.accept("Retry-After", "1");
    } else if (rejection.code() == ErrorCode.UNAUTHORIZED) {
      header.accept("WWW-Authenticate", "Bearer");
    }
  }
}
