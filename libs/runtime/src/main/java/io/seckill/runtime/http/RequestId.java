package io.seckill.runtime.http;

import io.vertx.core.http.HttpServerRequest;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jboss.logging.Logger;
import org.jboss.logging.MDC;
import org.jspecify.annotations.Nullable;

/**
 * Correlates a request with its log lines. An id is generated only for a request that is logged.
 */
public final class RequestId {
  public static final String HEADER = "X-Request-Id";

  private static final String MDC_KEY = "requestId";
  private static final Pattern VALID_ID = Pattern.compile("[\\w.:=-]{1,128}");

  private RequestId() {}

  /** Returns the id that the client or its proxy sent, or a new one. */
  static String getOrGenerate(@Nullable HttpServerRequest request) {
    String headerValue = request == null ? null : request.getHeader(HEADER);
    return headerValue != null && VALID_ID.matcher(headerValue).matches()
        ? headerValue
        : HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  }

  /** Logs {@code message}. In a JSON log, {@code requestId} is also a field. */
  static void log(
      Logger logger,
      Logger.Level level,
      String requestId,
      String message,
      @Nullable Throwable cause) {
    MDC.put(MDC_KEY, requestId);
    try {
      logger.log(level, "Request " + requestId + " " + message, cause);
    } finally {
      MDC.remove(MDC_KEY);
    }
  }
}
