package io.seckill.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

final class PollingTest {
  @Test
  void continuesAfterAnIoError() throws InterruptedException {
    AtomicInteger callCount = new AtomicInteger();
    Polling.waitUntil(
        () -> {
          if (callCount.incrementAndGet() == 1) {
            throw new IOException("loading");
          }
          return true;
        },
        Duration.ofMinutes(1),
        "not ready");
    assertThat(callCount).hasValue(2);
  }

  @Test
  void reportsTheTimeoutWithTheLastError() {
    assertThatThrownBy(
            () ->
                Polling.waitUntil(
                    () -> {
                      throw new IOException("loading");
                    },
                    Duration.ZERO,
                    "not ready"))
        .isInstanceOf(LauncherException.class)
        .hasMessage("not ready within 0 s: loading");
  }

  @Test
  void throwsOnInterrupt() {
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> Polling.waitUntil(() -> false, Duration.ofMinutes(1), "not ready"))
        .isInstanceOf(InterruptedException.class);
  }
}
