package io.seckill.loadgen;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The final responses of a load run, in order of arrival. */
public final class LoadResult {
  /** The status of a request whose last attempt had an I/O error or timed out. */
  public static final int NO_RESPONSE = 0;

  private final int[] countsByStatus = new int[600];
  private final List<String> orderIds = new ArrayList<>();
  private final long[] receivedAtNanos;
  private final long[] latencyNanos;
  private int responseCount;
  private int retryCount;
  private int lastStatus;

  LoadResult(int maxResponses) {
    receivedAtNanos = new long[maxResponses];
    latencyNanos = new long[maxResponses];
  }

  void recordResponse(int status, long receivedAt, long latency) {
    countsByStatus[status]++;
    lastStatus = status;
    receivedAtNanos[responseCount] = receivedAt;
    latencyNanos[responseCount++] = latency;
  }

  void recordOrderId(String id) {
    orderIds.add(id);
  }

  void recordRetry() {
    retryCount++;
  }

  public int getRetryCount() {
    return retryCount;
  }

  public int getLastStatus() {
    return lastStatus;
  }

  public int getResponseCount() {
    return responseCount;
  }

  /** The ids of the acknowledged orders. */
  public List<String> getOrderIds() {
    return orderIds;
  }

  /**
   * Throws unless every response has one of {@code expectedStatuses}, so that rejections cannot
   * count as throughput.
   */
  public LoadResult requireStatuses(int... expectedStatuses) {
    if (Arrays.stream(expectedStatuses).map(status -> countsByStatus[status]).sum()
        != responseCount) {
      List<String> actualCounts =
          IntStream.range(0, countsByStatus.length)
              .filter(status -> countsByStatus[status] > 0)
              .mapToObj(status -> countsByStatus[status] + " of " + status)
              .toList();
      throw new IllegalStateException(
          "expected only the statuses "
              + Arrays.toString(expectedStatuses)
              + ", but got "
              + actualCounts);
    }
    return this;
  }

  public long getElapsedNanos() {
    return responseCount == 0 ? 0 : receivedAtNanos[responseCount - 1];
  }

  public double getRatePerSecond() {
    return getRatePerSecond(0, responseCount);
  }

  /**
   * Returns the response rate between the zero-based indexes {@code fromIndex} and {@code toIndex}.
   */
  public double getRatePerSecond(int fromIndex, int toIndex) {
    return (toIndex - fromIndex)
        * 1e9
        / (receivedAtNanos[toIndex - 1] - (fromIndex == 0 ? 0 : receivedAtNanos[fromIndex - 1]));
  }

  public long countInFirstSecond() {
    return Arrays.stream(receivedAtNanos, 0, responseCount)
        .filter(receivedAt -> receivedAt <= 1e9)
        .count();
  }

  public double getLatencyMillis(double quantile) {
    long[] sortedNanos = Arrays.stream(latencyNanos, 0, responseCount).sorted().toArray();
    return sortedNanos[(int) Math.ceil(quantile * responseCount) - 1] / 1e6;
  }
}
