package io.seckill.redis.topology;

import io.seckill.domain.error.ErrorCode;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.List;

/** Waits until replicas have acknowledged the master's writes. Thread-safe; its methods block. */
public final class ReplicaAckWaiter {
  private static final int WAIT_TIMEOUT_MILLIS = 1000;

  /** WAIT blocks its connection, and covers only that connection's writes. */
  private final RedisClient dedicatedClient;

  public ReplicaAckWaiter(RedisClient redis) {
    this.dedicatedClient = redis.createDedicatedClient();
  }

  /**
   * Sends {@code requests}, one of which must write, and returns the first reply once {@code
   * replicaCount} replicas have acknowledged them.
   */
  public Response sendAndWait(List<Request> requests, int replicaCount) {
    List<Request> pipeline = new ArrayList<>(requests);
    pipeline.add(RedisClient.buildRequest(Command.WAIT, replicaCount, WAIT_TIMEOUT_MILLIS));
    List<Response> replies = Futures.await(dedicatedClient.sendPipeline(pipeline));
    if (replies.getLast().toInteger() < replicaCount) {
      release(); // The connection may be to a former master.
      throw ErrorCode.UNAVAILABLE
          .withDetail(replies.getLast() + " of " + replicaCount + " replicas confirmed the commit")
          .toException();
    }
    return replies.getFirst();
  }

  public void release() {
    dedicatedClient.releaseConnection();
  }
}
