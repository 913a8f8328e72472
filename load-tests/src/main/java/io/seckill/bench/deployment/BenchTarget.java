package io.seckill.bench.deployment;

import io.seckill.loadgen.RequestEncoder;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A running design under test: Seckill or a baseline. */
public interface BenchTarget {
  /** A sale of one item, whose routes start with {@code path}. */
  record TargetSale(String saleId, String path, String sku) {
    public RequestEncoder createOrderEncoder(List<byte[]> tokens) {
      return createEncoder("orders", tokens);
    }

    /** Posts an order request for one unit to {@code route}, once per token. */
    public RequestEncoder createEncoder(String route, List<byte[]> tokens) {
      return RequestEncoder.forShoppers(
          "POST " + path + "/" + route,
          "{\"lines\":[{\"sku\":\"" + sku + "\",\"quantity\":1}]}",
          tokens);
    }
  }

  String name();

  int getPort() throws IOException;

  /** Returns the processes on the order path, by component name. */
  Map<String, List<ProcessHandle>> getProcesses() throws IOException;

  /** Returns the order-service processes that drain its queue; empty if it has no queue. */
  List<ProcessHandle> getWriters() throws IOException;

  TargetSale openSale(long units) throws InterruptedException;

  OrderTable getOrderTable() throws IOException;
}
