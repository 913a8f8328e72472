package io.seckill.runtime.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

final class DeadlineTest {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(1);

  @Test
  void pollsUntilTheConditionIsMet() {
    var pollCount = new AtomicInteger();
    assertThat(
            Deadline.after(Duration.ofDays(1))
                .waitUntil(POLL_INTERVAL, () -> pollCount.incrementAndGet() == 3))
        .isTrue();
    assertThat(pollCount).hasValue(3);
  }

  @Test
  void anExpiredDeadlineEvaluatesTheConditionOnce() {
    Deadline expired = Deadline.after(Duration.ofSeconds(-1));
    assertThat(expired.waitUntil(POLL_INTERVAL, () -> true)).isTrue();
    assertThat(expired.waitUntil(POLL_INTERVAL, () -> false)).isFalse();
  }

  @Test
  void anInterruptEndsTheWaitAndStaysSet() {
    Thread.currentThread().interrupt();
    assertThat(Deadline.after(Duration.ofDays(1)).waitUntil(POLL_INTERVAL, () -> false)).isFalse();
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void reportsTheRemainingTimeAndNeverANegativeOne() {
    assertThat(Deadline.after(Duration.ofDays(1)).getRemaining())
        .isBetween(Duration.ofHours(23), Duration.ofDays(1));
    assertThat(Deadline.after(Duration.ofSeconds(-1)).getRemaining()).isZero();
  }
}
