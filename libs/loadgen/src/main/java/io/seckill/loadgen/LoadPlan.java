package io.seckill.loadgen;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The requests of one load run. Sending ends at {@code maxRequests}, at {@code maxDuration} or when
 * {@code controller} stops it; the run ends when every sent request has its final response.
 *
 * @param servers request {@code i} goes to server {@code i} modulo their count, and each retry to
 *     the next server
 * @param connectionCount the maximum number of requests in flight
 * @param requestsPerSecond 0 for a closed loop, in which each response triggers the next request
 * @param retryPolicy null to open all connections before timing starts, and to abort the run on an
 *     I/O error
 */
public record LoadPlan(
    List<InetSocketAddress> servers,
    RequestEncoder requests,
    int maxRequests,
    Duration maxDuration,
    int connectionCount,
    double requestsPerSecond,
    @Nullable RetryPolicy retryPolicy,
    @Nullable ResponseListener listener,
    @Nullable LoadController controller) {
  public static final int DEFAULT_CONNECTION_COUNT = 256;

  public LoadPlan(
      InetSocketAddress server,
      RequestEncoder requests,
      int maxRequests,
      Duration maxDuration,
      int connectionCount,
      double requestsPerSecond) {
    this(
        List.of(server),
        requests,
        maxRequests,
        maxDuration,
        connectionCount,
        requestsPerSecond,
        null,
        null,
        null);
  }

  /** A closed loop against a port on loopback. */
  public LoadPlan(int port, RequestEncoder requests, int maxRequests, Duration maxDuration) {
    this(toLoopbackAddress(port), requests, maxRequests, maxDuration, DEFAULT_CONNECTION_COUNT, 0);
  }

  /** An open loop: latency counts from when a request was due, sent or not. */
  public LoadPlan withRate(double rate) {
    return new LoadPlan(
        servers,
        requests,
        maxRequests,
        maxDuration,
        connectionCount,
        rate,
        retryPolicy,
        listener,
        controller);
  }

  /** Replaces the servers with {@code ports} on loopback. */
  public LoadPlan withPorts(List<Integer> ports) {
    return new LoadPlan(
        ports.stream().map(LoadPlan::toLoopbackAddress).toList(),
        requests,
        maxRequests,
        maxDuration,
        connectionCount,
        requestsPerSecond,
        retryPolicy,
        listener,
        controller);
  }

  public LoadPlan withConnectionCount(int count) {
    return new LoadPlan(
        servers,
        requests,
        maxRequests,
        maxDuration,
        count,
        requestsPerSecond,
        retryPolicy,
        listener,
        controller);
  }

  /** Opens connections on demand, and handles failed attempts by {@code policy}. */
  public LoadPlan withRetryPolicy(RetryPolicy policy) {
    return new LoadPlan(
        servers,
        requests,
        maxRequests,
        maxDuration,
        connectionCount,
        requestsPerSecond,
        policy,
        listener,
        controller);
  }

  public LoadPlan withListener(ResponseListener newListener) {
    return new LoadPlan(
        servers,
        requests,
        maxRequests,
        maxDuration,
        connectionCount,
        requestsPerSecond,
        retryPolicy,
        newListener,
        controller);
  }

  public LoadPlan withController(LoadController newController) {
    return new LoadPlan(
        servers,
        requests,
        maxRequests,
        maxDuration,
        connectionCount,
        requestsPerSecond,
        retryPolicy,
        listener,
        newController);
  }

  /** Runs on the calling thread, which also runs all callbacks. An interrupt aborts the run. */
  public LoadResult run() throws IOException {
    try (LoadGenerator generator = new LoadGenerator(this)) {
      return generator.executePlan();
    }
  }

  private static InetSocketAddress toLoopbackAddress(int port) {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
  }
}
