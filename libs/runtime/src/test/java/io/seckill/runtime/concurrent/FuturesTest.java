package io.seckill.runtime.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
final class FuturesTest {
  @Test
  void runsTasksConcurrentlyAndReturnsResultsInOrder() {
    Promise<String> signal = Promise.promise();
    Future<String> first = Futures.runOnVirtualThread(() -> Futures.await(signal.future()));
    Future<String> second =
        Futures.runOnVirtualThread(
            () -> {
              signal.complete("first");
              return "second";
            });

    assertThat(Futures.awaitAll(List.of(first, second))).containsExactly("first", "second");
  }

  @Test
  void rethrowsATaskFailureWithoutWaitingForOtherTasks() {
    var failure = new IllegalArgumentException("task failed");
    Future<String> failing =
        Futures.runOnVirtualThread(
            () -> {
              throw failure;
            });

    assertThatThrownBy(() -> Futures.awaitAll(List.of(Promise.<String>promise().future(), failing)))
        .isSameAs(failure);
  }
}
