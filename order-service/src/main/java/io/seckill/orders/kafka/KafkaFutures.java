package io.seckill.orders.kafka;

import io.seckill.domain.error.RejectionException;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** Blocks on the futures of Kafka clients, each of which has its own timeout. */
final class KafkaFutures {
  private KafkaFutures() {}

  /** Throws a failure as {@code UNAVAILABLE}, with Kafka's exception as its cause. */
  static <T> T await(Future<T> future) {
    try {
      return future.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw RejectionException.ofUnavailable("Kafka", e);
    } catch (ExecutionException e) {
      throw RejectionException.ofUnavailable("Kafka", Objects.requireNonNullElse(e.getCause(), e));
    }
  }
}
