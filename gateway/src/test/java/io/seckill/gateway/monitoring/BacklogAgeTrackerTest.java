package io.seckill.gateway.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class BacklogAgeTrackerTest {
  private final BacklogAgeTracker tracker = new BacklogAgeTracker();

  @Test
  void reportsZeroWhenAllObservedEventsWereApplied() {
    assertThat(tracker.updateAgeMillis(100, 10, 1000)).isZero();
    assertThat(tracker.updateAgeMillis(200, 10, 6000)).isZero();
  }

  @Test
  void reportsTheAgeOfTheOldestUnappliedEvent() {
    tracker.updateAgeMillis(100, 10, 1000);
    assertThat(tracker.updateAgeMillis(200, 110, 6000)).isEqualTo(5000);
    assertThat(tracker.updateAgeMillis(200, 50, 9000)).isEqualTo(3000);
    assertThat(tracker.updateAgeMillis(200, 0, 12_000)).isZero();
  }

  @Test
  void ignoresEventsThatARebuildDiscarded() {
    tracker.updateAgeMillis(100, 10, 1000);
    assertThat(tracker.updateAgeMillis(90, 0, 6000)).isZero();
  }
}
