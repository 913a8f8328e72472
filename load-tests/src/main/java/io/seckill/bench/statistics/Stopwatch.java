package io.seckill.bench.statistics;

/** Measures the elapsed time of a task. */
public final class Stopwatch {
  @FunctionalInterface
  public interface Task {
    void run() throws Exception;
  }

  private Stopwatch() {}

  public static double measureSeconds(Task task) throws Exception {
    long startNanos = System.nanoTime();
    task.run();
    return (System.nanoTime() - startNanos) / 1e9;
  }
}
