package io.seckill.inventory.processor;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.seckill.domain.sale.Head;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class BatchMetricsTest {
  private final MeterRegistry registry = new SimpleMeterRegistry();

  @BeforeEach
  void addRegistry() {
    Metrics.addRegistry(registry);
  }

  @AfterEach
  void removeRegistry() {
    Metrics.removeRegistry(registry);
  }

  @Test
  void countsAHandoverOnlyAfterAnotherOwnersCommit() {
    BatchMetrics firstOwnerMetrics = new BatchMetrics("drop");
    BatchMetrics secondOwnerMetrics = new BatchMetrics("drop");
    firstOwnerMetrics.recordCommit(null, createHead(1), 1, System.nanoTime());
    firstOwnerMetrics.recordCommit(createHead(1), createHead(2), 1, System.nanoTime());
    assertThat(countHandovers()).isZero();
    secondOwnerMetrics.recordCommit(createHead(2), createHead(3), 1, System.nanoTime());
    firstOwnerMetrics.recordCommit(createHead(3), createHead(4), 1, System.nanoTime());
    assertThat(countHandovers()).isEqualTo(2);
  }

  private double countHandovers() {
    return registry.get("seckill.lock.handovers").counter().count();
  }

  private static Head createHead(long sequence) {
    return new Head(1, sequence, "commit-" + sequence);
  }
}
