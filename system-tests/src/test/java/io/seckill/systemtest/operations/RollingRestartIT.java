package io.seckill.systemtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ApiClient;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.SaleClient;
import io.seckill.harness.ShopperClient;
import io.seckill.harness.StackDeployment;
import io.seckill.harness.TestWorkspace;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

final class RollingRestartIT {
  private static final String SERVICES = "gateway|.*-service";
  private static final int SHOPPER_COUNT = 8;

  /** Limits the load, so that a starting service gets CPU time. */
  private static final Duration REQUEST_INTERVAL = Duration.ofMillis(50);

  private final AtomicBoolean restarted = new AtomicBoolean();

  @Test
  void rotatesSecretsInARollingRestartWithoutFailedRequests() throws Exception {
    try (TestWorkspace workspace = new TestWorkspace("replicas");
        ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
      StackDeployment stack =
          StackDeployment.start(
              workspace,
              workspace.resolve("data"),
              Map.of(),
              List.of("--empty", "--replicas", "2"));
      OperatorClient operator = stack.createOperator();
      assertThat(operator.listAll("/api/admin/sales")).isEmpty();
      SaleClient sale =
          operator
              .createSale(
                  OperatorClient.buildSaleRequest(
                      List.of(operator.createItem(1_000_000, 1_000_000)), Map.of()))
              .awaitState("open");
      List<ApiClient> gateways = stack.createClients("gateway");
      List<ProcessHandle> originalProcesses = stack.findProcesses(SERVICES);
      List<CompletableFuture<List<ApiResponse>>> loadResults =
          operator.createShoppers(SHOPPER_COUNT).stream()
              .map(
                  shopper ->
                      CompletableFuture.supplyAsync(
                          () -> placeOrdersUntilRestarted(shopper, sale, gateways), executor))
              .toList();

      try {
        for (String name : List.of("admin-token", "token-secret", "service-secret")) {
          Files.writeString(
              stack.getDataDirectory().resolve("secrets").resolve(name),
              "new-" + stack.readSecret(name) + "," + stack.readSecret(name));
        }
        ProcessResult.runLauncher("restart", "--data", stack.getDataDirectory()).requireSuccess();
      } finally {
        restarted.set(true);
      }

      List<ApiResponse> responses =
          loadResults.stream().flatMap(shopper -> shopper.join().stream()).toList();
      assertThat(stack.findProcesses(SERVICES))
          .hasSize(6)
          .doesNotContainAnyElementsOf(originalProcesses);
      assertThat(responses).isNotEmpty().filteredOn(response -> response.status() != 201).isEmpty();
      assertThat(sale.exportRows()).hasSameSizeAs(responses);
      assertThat(
              ProcessResult.runLauncher("audit", sale.id(), "--data", stack.getDataDirectory())
                  .requireSuccess())
          .contains("open, balanced");
    }
  }

  /** Fails over to the other gateway, like a load balancer, if one is stopping or stopped. */
  private List<ApiResponse> placeOrdersUntilRestarted(
      ShopperClient shopper, SaleClient sale, List<ApiClient> gateways) {
    List<ApiResponse> responses = new ArrayList<>();
    for (int i = 0; !restarted.get(); i++) {
      Map<String, String> headers =
          shopper.api().withHeader("Idempotency-Key", "key-" + i).headers();
      IntFunction<ApiResponse> placeOrder =
          gatewayIndex ->
              new ApiClient(gateways.get(gatewayIndex % 2).url(), headers)
                  .trySend(
                      "POST /api/sales/" + sale.id() + "/orders",
                      ShopperClient.buildOrderRequest(sale.getFirstSku(), 1));
      ApiResponse response = placeOrder.apply(i);
      boolean notProcessed =
          response.status() == ApiResponse.NO_RESPONSE
              || (response.status() == 503 && response.text().isEmpty());
      responses.add(notProcessed ? placeOrder.apply(i + 1) : response);
      LockSupport.parkNanos(REQUEST_INTERVAL.toNanos());
    }
    return responses;
  }
}
