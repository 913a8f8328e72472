package io.seckill.gateway.monitoring;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Tracks the age of a sale's backlog from when its events were first observed, so that it is the
 * same for events in the outbox, in Kafka or parked. Not thread-safe.
 */
final class BacklogAgeTracker {
  private record HeadObservation(long headSequence, long observedAtMillis) {}

  private final Deque<HeadObservation> unappliedHeads = new ArrayDeque<>();

  /**
   * Records an observation, and returns the time since the oldest unapplied event was first
   * observed.
   */
  long updateAgeMillis(long headSequence, long backlogEvents, long nowMillis) {
    // A rebuild can lower the head's sequence number.
    unappliedHeads.removeIf(
        observation ->
            observation.headSequence() <= headSequence - backlogEvents
                || observation.headSequence() > headSequence);
    if (backlogEvents > 0
        && (unappliedHeads.isEmpty() || unappliedHeads.getLast().headSequence() < headSequence)) {
      unappliedHeads.add(new HeadObservation(headSequence, nowMillis));
    }
    return unappliedHeads.isEmpty() ? 0 : nowMillis - unappliedHeads.getFirst().observedAtMillis();
  }
}
