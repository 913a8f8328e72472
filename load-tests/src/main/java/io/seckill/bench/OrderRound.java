package io.seckill.bench;

import io.seckill.bench.deployment.BenchTarget;
import io.seckill.bench.deployment.OrderTable;
import io.seckill.bench.statistics.ProcessCpu;
import io.seckill.harness.ProcessResult;
import io.seckill.loadgen.LoadPlan;
import io.seckill.loadgen.RequestEncoder;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/**
 * One round of successful orders for one item, each then verified in Postgres.
 *
 * @param drainedPerSecond the rate at which the queue drained into Postgres afterwards
 */
record OrderRound(String saleId, LoadMeasurement measurement, double drainedPerSecond) {
  /**
   * Whether order-service is suspended during the round. The names are values of {@code --writer}.
   */
  enum WriterState {
    HELD,
    RUNNING
  }

  static OrderRound runRound(
      BenchTarget target,
      List<byte[]> tokens,
      WriterState writerState,
      Function<RequestEncoder, LoadPlan> planFactory)
      throws Exception {
    BenchTarget.TargetSale sale = target.openSale(tokens.size());
    List<ProcessHandle> suspended =
        writerState == WriterState.HELD ? target.getWriters() : List.of();
    ProcessCpu.awaitIdle();
    LoadMeasurement measurement;
    sendSignal("STOP", suspended);
    try {
      measurement =
          LoadMeasurement.measureLoad(target, planFactory.apply(sale.createOrderEncoder(tokens)));
    } finally {
      sendSignal("CONT", suspended);
    }
    long endNanos = System.nanoTime();
    List<String> orderIds = measurement.result().requireStatuses(201).getOrderIds();
    OrderTable orderTable = target.getOrderTable();
    orderTable.awaitOrderCount(sale.saleId(), orderIds.size());
    double drainRate = orderIds.size() * 1e9 / (System.nanoTime() - endNanos);
    orderTable.verifyOrderIds(sale.saleId(), orderIds);
    return new OrderRound(sale.saleId(), measurement, drainRate);
  }

  double getRatePerSecond() {
    return measurement.getRatePerSecond();
  }

  private static void sendSignal(String signal, List<ProcessHandle> processes)
      throws IOException, InterruptedException {
    if (!processes.isEmpty()) {
      ProcessResult.sendSignal(signal, processes);
    }
  }
}
