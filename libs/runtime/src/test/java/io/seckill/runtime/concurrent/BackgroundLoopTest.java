package io.seckill.runtime.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class BackgroundLoopTest {
  @Test
  void survivesAnErrorAndReportsItUntilTheNextSuccess() {
    var registry = new SimpleMeterRegistry();
    Metrics.addRegistry(registry);
    var runCount = new AtomicInteger();
    try (var loop =
        new BackgroundLoop(
                "fails-once",
                Duration.ofDays(1),
                () -> {
                  if (runCount.incrementAndGet() == 1) {
                    throw new NoClassDefFoundError("injected");
                  }
                  return false;
                })
            .start()) {
      await().until(() -> TaskMonitor.listFailingTasks().contains("fails-once"));
      loop.wakeUp();
      await().until(() -> !TaskMonitor.listFailingTasks().contains("fails-once"));

      assertThat(registry.get("seckill.background.runs").tag("task", "fails-once").counters())
          .hasSize(2)
          .allSatisfy(counter -> assertThat(counter.count()).isOne());
    } finally {
      Metrics.removeRegistry(registry);
    }
  }

  @Test
  void logsEachDistinctFailureOncePerOutage() {
    List<String> loggedMessages = new CopyOnWriteArrayList<>();
    Handler handler =
        new Handler() {
          @Override
          public void publish(LogRecord record) {
            if (record.getThrown() != null) {
              loggedMessages.add(record.getThrown().getMessage());
            }
          }

          @Override
          public void flush() {}

          @Override
          public void close() {}
        };
    Logger logger = Logger.getLogger(TaskMonitor.class.getName());
    logger.addHandler(handler);
    try (var monitor = new TaskMonitor("sample", "sample")) {
      Stream.of("timeout after 10 ms", "timeout after 11 ms", "disk full", "timeout after 12 ms")
          .forEach(message -> monitor.recordFailure(new IOException(message)));
      monitor.recordSuccess();
      monitor.recordFailure(new IOException("disk full"));
    } finally {
      logger.removeHandler(handler);
    }

    assertThat(loggedMessages).containsExactly("timeout after 10 ms", "disk full", "disk full");
  }
}
