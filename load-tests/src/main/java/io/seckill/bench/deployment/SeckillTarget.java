package io.seckill.bench.deployment;

import io.seckill.harness.OperatorClient;
import io.seckill.harness.SaleClient;
import io.seckill.harness.StackDeployment;
import io.seckill.launcher.postgres.PostgresUrl;
import java.io.IOException;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Seckill, as {@code seckill up} runs it. */
public record SeckillTarget(
    String name, StackDeployment stack, OperatorClient operator, List<ProcessHandle> externalRedis)
    implements BenchTarget {
  @Override
  public int getPort() {
    return URI.create(operator.api().url()).getPort();
  }

  @Override
  public Map<String, List<ProcessHandle>> getProcesses() throws IOException {
    Map<String, List<ProcessHandle>> components = new LinkedHashMap<>();
    components.put("gateway", stack.findProcesses("gateway"));
    components.put("service", stack.findProcesses("inventory-service"));
    components.put(
        "store", externalRedis.isEmpty() ? stack.findProcesses("engine") : externalRedis);
    components.put("Postgres", stack.findProcesses("order-service|postgres"));
    return components;
  }

  @Override
  public List<ProcessHandle> getWriters() throws IOException {
    return stack.findProcesses("order-service");
  }

  @Override
  public TargetSale openSale(long units) throws InterruptedException {
    return toTargetSale(createSale(units, Map.of()).awaitState("open"));
  }

  public SaleClient createSale(long units, Map<String, ?> overrides) {
    return operator.createSale(
        OperatorClient.buildSaleRequest(List.of(operator.createItem(units, 1)), overrides));
  }

  public static TargetSale toTargetSale(SaleClient sale) {
    return new TargetSale(sale.id(), "/api/sales/" + sale.id(), sale.getFirstSku());
  }

  @Override
  public OrderTable getOrderTable() throws IOException {
    return OrderTable.ofOrderService(
        PostgresUrl.parse(stack.readStatus().path("postgres").asText()));
  }
}
