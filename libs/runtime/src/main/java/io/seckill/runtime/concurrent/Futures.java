package io.seckill.runtime.concurrent;

import io.seckill.domain.error.ErrorCode;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;

/** Lets a worker or a virtual thread wait for a future. Never call it on an event loop. */
public final class Futures {
  private Futures() {}

  /**
   * Blocks until {@code future}, which must have its own timeout, completes. Rethrows an unchecked
   * failure unwrapped.
   */
  public static <T> T await(Future<T> future) {
    try {
      return future.toCompletionStage().toCompletableFuture().get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ErrorCode.UNAVAILABLE.withDetail("The service is stopping").toException();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }

  /** Blocks until all {@code futures} succeed or one fails, and returns their results in order. */
  public static <T> List<T> awaitAll(List<Future<T>> futures) {
    await(Future.all(futures));
    return futures.stream().map(Future::result).toList();
  }

  /**
   * Starts the blocking {@code task} on a new virtual thread, so that several can run concurrently.
   */
  public static <T> Future<T> runOnVirtualThread(Supplier<T> task) {
    Promise<T> result = Promise.promise();
    Thread.startVirtualThread(
        () -> {
          try {
            result.complete(task.get());
          } catch (Throwable failure) {
            result.fail(failure);
          }
        });
    return result.future();
  }
}
