package io.seckill.inventory.sale;

import java.util.Collection;
import java.util.function.Consumer;

/** Runs a background task for several sales, and isolates their failures. */
public final class PerSaleTaskRunner {
  private PerSaleTaskRunner() {}

  /** Runs {@code task} for every sale even if some fail, and then throws the first failure. */
  public static void runForEachSale(Collection<String> saleIds, Consumer<String> task) {
    RuntimeException firstFailure = null;
    for (String saleId : saleIds) {
      try {
        task.accept(saleId);
      } catch (RuntimeException e) {
        firstFailure =
            firstFailure == null
                ? new IllegalStateException("Failed to process sale " + saleId, e)
                : firstFailure;
      }
    }
    if (firstFailure != null) {
      throw firstFailure;
    }
  }
}
