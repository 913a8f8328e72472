package io.seckill.gateway.redis;

import static io.vertx.redis.client.Command.SUBSCRIBE;

import io.seckill.redis.client.RedisClient;
import io.vertx.core.Vertx;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.Response;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Subscribes to a Redis channel until closed, and reconnects after a connection failure. */
public final class RedisSubscription implements AutoCloseable {
  private static final long RECONNECT_DELAY_MILLIS = 500;

  private final Vertx vertx;
  private final RedisClient redis;
  private final String channel;
  private final Consumer<Response> messageListener;
  private final Consumer<Boolean> statusListener;
  private volatile boolean closed;

  /**
   * {@code statusListener} receives true after each subscription, and false on each disconnection.
   * Messages published while disconnected are lost.
   */
  public RedisSubscription(
      Vertx vertx,
      RedisClient redis,
      String channel,
      Consumer<Response> messageListener,
      Consumer<Boolean> statusListener) {
    this.vertx = vertx;
    this.redis = redis;
    this.channel = channel;
    this.messageListener = messageListener;
    this.statusListener = statusListener;
  }

  public void open() {
    redis.connect().onComplete(this::subscribeToChannel, failure -> scheduleReconnect());
  }

  @Override
  public void close() {
    closed = true;
  }

  private void subscribeToChannel(RedisConnection connection) {
    AtomicBoolean disconnected = new AtomicBoolean();
    Runnable reconnect =
        () -> {
          if (disconnected.compareAndSet(false, true)) {
            statusListener.accept(false);
            connection.close();
            scheduleReconnect();
          }
        };
    connection
        .handler(
            message -> {
              if (message.size() == 3 && message.get(0).toString().equals("message")) {
                messageListener.accept(message.get(2));
              }
            })
        .exceptionHandler(failure -> reconnect.run())
        .endHandler(end -> reconnect.run())
        .send(RedisClient.buildRequest(SUBSCRIBE, channel))
        .onComplete(
            subscribed -> statusListener.accept(!disconnected.get()), failure -> reconnect.run());
  }

  private void scheduleReconnect() {
    if (!closed) {
      vertx.setTimer(RECONNECT_DELAY_MILLIS, timerId -> open());
    }
  }
}
