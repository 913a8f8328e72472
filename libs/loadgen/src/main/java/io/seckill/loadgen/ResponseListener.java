package io.seckill.loadgen;

import java.io.IOException;

/** Receives the final response of each request. An exception aborts the run. */
@FunctionalInterface
public interface ResponseListener {
  /**
   * Handles the response to request {@code requestIndex}.
   *
   * @param status the HTTP status, or {@link LoadResult#NO_RESPONSE} with an empty {@code body}
   * @param latencyNanos the time since the request was first due, including retries
   */
  void onResponse(int requestIndex, int status, String body, long latencyNanos) throws IOException;
}
