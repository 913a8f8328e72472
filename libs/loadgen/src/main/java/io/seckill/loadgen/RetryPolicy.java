package io.seckill.loadgen;

import java.time.Duration;

/**
 * Repeats a request after an I/O error, a timeout, or the status 429 or 503.
 *
 * @param responseTimeout the limit for one attempt, including the connect
 * @param delay the time between a failed attempt and the next
 * @param maxAttempts the result of the last attempt is final; 1 disables retries
 */
public record RetryPolicy(Duration responseTimeout, Duration delay, int maxAttempts) {
  boolean shouldRetry(int status, int attemptCount) {
    return attemptCount < maxAttempts
        && (status == LoadResult.NO_RESPONSE || status == 429 || status == 503);
  }
}
