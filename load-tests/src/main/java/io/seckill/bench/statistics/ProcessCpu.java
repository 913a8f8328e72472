package io.seckill.bench.statistics;

import io.seckill.runtime.concurrent.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The CPU time of processes, read from the system. */
public final class ProcessCpu {
  private static final Duration SAMPLE_INTERVAL = Duration.ofMillis(200);
  private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(15);
  private static final double MAX_IDLE_CORES = 0.25;

  private ProcessCpu() {}

  /** Returns the CPU time of {@code processes} and their descendants. */
  public static double readTreeMicros(List<ProcessHandle> processes) {
    return processes.stream()
        .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
        .mapToDouble(ProcessCpu::readOwnMicros)
        .sum();
  }

  public static double readOwnMicros(ProcessHandle process) {
    return process.info().totalCpuDuration().orElse(Duration.ZERO).toNanos() / 1e3;
  }

  /** Waits, at most {@link #IDLE_TIMEOUT}, for JIT compilation, compaction and vacuum to finish. */
  public static void awaitIdle() throws InterruptedException {
    List<ProcessHandle> children = ProcessHandle.current().children().toList();
    Deadline.after(IDLE_TIMEOUT)
        .waitUntil(
            Duration.ZERO,
            () -> {
              double microsBefore = readTreeMicros(children);
              Thread.sleep(SAMPLE_INTERVAL);
              return readTreeMicros(children) - microsBefore
                  < MAX_IDLE_CORES * SAMPLE_INTERVAL.toNanos() / 1e3;
            });
  }
}
