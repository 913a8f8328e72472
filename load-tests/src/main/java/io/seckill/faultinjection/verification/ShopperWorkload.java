package io.seckill.faultinjection.verification;

import static java.util.Objects.requireNonNull;

import io.seckill.faultinjection.verification.ClientHistory.AcknowledgedOrder;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.SaleClient;
import io.seckill.harness.ShopperClient;
import io.seckill.launcher.LauncherException;
import io.seckill.loadgen.LoadController.Action;
import io.seckill.loadgen.LoadPlan;
import io.seckill.loadgen.LoadResult;
import io.seckill.loadgen.RequestEncoder;
import io.seckill.loadgen.RetryPolicy;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Places and cancels orders until {@link #stopAndVerifyOrders}. Each request is retried, with its
 * idempotency key and at the next gateway, until its outcome is known. The sale's first item never
 * sells out, so there are always orders that could be lost; its second is scarce, so it could be
 * oversold. All requests and their state are confined to one thread.
 */
public final class ShopperWorkload implements AutoCloseable {
  public static final long LARGE_STOCK = 1_000_000;
  public static final long SMALL_STOCK = 20;

  /** The number of orders from before the fault that are replayed after it. */
  private static final int REPLAY_COUNT = 10;

  private static final int CONNECTION_COUNT = 24;
  private static final int MAX_REQUESTS = 500_000;
  private static final Duration MAX_DURATION = Duration.ofMinutes(15);
  private static final Duration THROTTLED_INTERVAL = Duration.ofMillis(12);
  private static final Duration FINISH_TIMEOUT = Duration.ofSeconds(90);
  private static final RetryPolicy RETRY_POLICY =
      new RetryPolicy(Duration.ofSeconds(5), Duration.ofMillis(100), 5000);

  /** A cancelled unit must be on sale again within this time. */
  private static final Duration MAX_RESTOCK_DELAY = Duration.ofSeconds(1);

  private static final Set<String> FOUND_OR_NOT_FOUND = Set.of("200", "404 not-found");

  private record OwnedOrder(ShopperClient shopper, AcknowledgedOrder order) {}

  /**
   * One request. {@code handler} gets its final response if that is one of {@code
   * expectedOutcomes}.
   */
  private record Operation(
      String route,
      RequestEncoder encoder,
      Set<String> expectedOutcomes,
      Consumer<ApiResponse> handler) {}

  private final SaleClient sale;
  private final List<ShopperClient> shoppers;
  private final List<Integer> gatewayPorts;
  private final ClientHistory history;
  private final SplittableRandom random;
  private final ExecutorService executor = Executors.newSingleThreadExecutor();
  private final List<OwnedOrder> replaySample = new ArrayList<>();
  private final Queue<OwnedOrder> cancellableOrders = new ArrayDeque<>();
  private final List<Operation> unresolvedOperations = new ArrayList<>();
  private final Future<?> mixedLoad;
  private int orderCount;

  private Instant lastSentAt = Instant.EPOCH;
  private Instant lastCancelledAt = Instant.EPOCH;
  private volatile Instant throttleFrom = Instant.MAX;
  private volatile boolean stopping;

  /** Starts the load, unthrottled. */
  public ShopperWorkload(
      SaleClient sale,
      List<ShopperClient> shoppers,
      List<Integer> gatewayPorts,
      ClientHistory history,
      SplittableRandom random) {
    this.sale = sale;
    this.shoppers = shoppers;
    this.gatewayPorts = new ArrayList<>(gatewayPorts);
    this.history = history;
    this.random = random;
    this.mixedLoad =
        executor.submit(
            () ->
                createPlan(MAX_REQUESTS, this::chooseOperation)
                    .withController(requestIndex -> chooseAction())
                    .run());
  }

  /** Reduces the request rate after {@code delay}, to leave CPU time for restarting processes. */
  public void throttleAfter(Duration delay) {
    throttleFrom = Instant.now().plus(delay);
  }

  public void removeThrottle() {
    throttleFrom = Instant.MAX;
  }

  /**
   * Waits for the requests in flight, repeats a sample of orders, and buys the scarce item until it
   * is sold out.
   */
  public void stopAndVerifyOrders() throws InterruptedException {
    stopping = true;
    awaitCompletion(mixedLoad);
    Callable<@Nullable Void> retries =
        () -> {
          retryUnresolvedOperations();
          return null;
        };
    awaitCompletion(executor.submit(retries));
    Thread.sleep(Duration.between(Instant.now(), lastCancelledAt.plus(MAX_RESTOCK_DELAY)));
    Callable<@Nullable Void> finalRequests =
        () -> {
          for (OwnedOrder ownedOrder : List.copyOf(replaySample)) {
            replayOrder(ownedOrder);
          }
          buyRemainingScarceUnits();
          return null;
        };
    awaitCompletion(executor.submit(finalRequests));
  }

  public List<AnomalyCounts.Item> getItems() {
    return List.of(
        new AnomalyCounts.Item(sale.getFirstSku(), LARGE_STOCK, false),
        new AnomalyCounts.Item(getScarceSku(), SMALL_STOCK, true));
  }

  @Override
  public void close() {
    executor.shutdownNow();
    executor.close();
  }

  /**
   * Resends each request that had an unexpected response. It may have taken effect, and would
   * otherwise be counted as an anomaly of the wrong kind.
   */
  private void retryUnresolvedOperations() throws IOException {
    for (Operation operation : List.copyOf(unresolvedOperations)) {
      executeOperation(operation);
    }
  }

  private Action chooseAction() {
    if (stopping) {
      return Action.STOP;
    }
    Instant now = Instant.now();
    if (now.isAfter(throttleFrom) && now.isBefore(lastSentAt.plus(THROTTLED_INTERVAL))) {
      return Action.WAIT;
    }
    lastSentAt = now;
    return Action.SEND;
  }

  private Operation chooseOperation() {
    int percentile = random.nextInt(100);
    if (percentile < 15 && !cancellableOrders.isEmpty()) {
      return createCancellation(cancellableOrders.remove());
    }
    return percentile < 40
        ? createNewOrder(getScarceSku(), cancellableOrders::add)
        : createNewOrder(sale.getFirstSku(), this::addToReplaySample);
  }

  private void addToReplaySample(OwnedOrder ownedOrder) {
    if (replaySample.size() < REPLAY_COUNT) {
      replaySample.add(ownedOrder);
    }
  }

  /** If the order still exists, its idempotency key must return the same order. */
  private void replayOrder(OwnedOrder ownedOrder) throws IOException {
    String orderId = ownedOrder.order().id();
    if (executeOperation(
            createOperation(
                ownedOrder.shopper(),
                "GET /api/orders/" + orderId,
                "",
                "",
                FOUND_OR_NOT_FOUND,
                response -> {}))
        == 200) {
      executeOperation(
          createOrder(
              ownedOrder.shopper(),
              ownedOrder.order().key(),
              ownedOrder.order().sku(),
              response -> {
                if (!response.getField("id").equals(orderId)) {
                  history.recordUnexpectedResponse(
                      "order " + response.getField("id") + " for the retry of " + orderId);
                }
              }));
    }
  }

  /** Stops after one order more than the stock, which already proves an oversell. */
  private void buyRemainingScarceUnits() throws IOException {
    for (long remaining = SMALL_STOCK + 1; remaining > 0; remaining--) {
      if (executeOperation(createNewOrder(getScarceSku(), ownedOrder -> {})) != 201) {
        return;
      }
    }
  }

  private Operation createNewOrder(String sku, Consumer<OwnedOrder> onSuccess) {
    ShopperClient shopper = shoppers.get(orderCount % shoppers.size());
    String idempotencyKey = "key-" + orderCount++;
    return createOrder(
        shopper,
        idempotencyKey,
        sku,
        response -> {
          if (response.isSuccessful()) {
            var order = new AcknowledgedOrder(response.getField("id"), idempotencyKey, sku);
            history.recordOrder(order);
            onSuccess.accept(new OwnedOrder(shopper, order));
          }
        });
  }

  private Operation createOrder(
      ShopperClient shopper, String idempotencyKey, String sku, Consumer<ApiResponse> handler) {
    return createOperation(
        shopper,
        "POST /api/sales/" + sale.id() + "/orders",
        idempotencyKey,
        "{\"lines\":[{\"sku\":\"" + sku + "\",\"quantity\":1}]}",
        sku.equals(getScarceSku()) ? Set.of("201", "409 sold-out") : Set.of("201"),
        handler);
  }

  private Operation createCancellation(OwnedOrder ownedOrder) {
    return createOperation(
        ownedOrder.shopper(),
        "POST /api/orders/" + ownedOrder.order().id() + "/cancel",
        "",
        "",
        FOUND_OR_NOT_FOUND,
        response -> {
          if (response.isSuccessful()) {
            history.recordCancellation(ownedOrder.order());
          } else {
            history.recordNotFound(ownedOrder.order());
          }
          lastCancelledAt = Instant.now();
        });
  }

  private static Operation createOperation(
      ShopperClient shopper,
      String route,
      String idempotencyKey,
      String body,
      Set<String> expectedOutcomes,
      Consumer<ApiResponse> handler) {
    Map<String, String> headers = new HashMap<>(shopper.api().headers());
    if (!idempotencyKey.isEmpty()) {
      headers.put("Idempotency-Key", idempotencyKey);
    }
    return new Operation(
        route, RequestEncoder.forRequest(route, headers, body), expectedOutcomes, handler);
  }

  /** Sends {@code operation} alone, and returns its final status. */
  private int executeOperation(Operation operation) throws IOException {
    LoadPlan plan = createPlan(1, () -> operation);
    // Rotate the gateways, because a plan's first request goes to its first server.
    Collections.rotate(gatewayPorts, 1);
    return plan.run().getLastStatus();
  }

  private LoadPlan createPlan(int maxRequests, Supplier<Operation> operations) {
    Map<Integer, Operation> inFlight = new HashMap<>();
    RequestEncoder encoder =
        (requestIndex, out) ->
            inFlight
                .computeIfAbsent(requestIndex, index -> operations.get())
                .encoder()
                .writeRequest(requestIndex, out);
    return new LoadPlan(gatewayPorts.getFirst(), encoder, maxRequests, MAX_DURATION)
        .withPorts(gatewayPorts)
        .withConnectionCount(CONNECTION_COUNT)
        .withRetryPolicy(RETRY_POLICY)
        .withListener(
            (requestIndex, status, body, latencyNanos) ->
                handleResponse(inFlight.remove(requestIndex), status, body));
  }

  /** {@code operation} is null if no attempt could connect. */
  private void handleResponse(@Nullable Operation operation, int status, String body) {
    if (operation == null || status == LoadResult.NO_RESPONSE) {
      throw new LauncherException(
          "a request had no response in " + RETRY_POLICY.maxAttempts() + " attempts");
    }
    var response = new ApiResponse(operation.route(), status, Map.of(), body);
    if (operation.expectedOutcomes().contains(response.getOutcome())) {
      operation.handler().accept(response);
    } else {
      unresolvedOperations.add(operation);
      history.recordUnexpectedResponse(
          response.getOutcome()
              + (operation.route().endsWith("/cancel") ? " to a cancellation" : " to an order"));
    }
  }

  private String getScarceSku() {
    return sale.skus().get(1);
  }

  private static void awaitCompletion(Future<?> task) throws InterruptedException {
    try {
      task.get(FINISH_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      throw new LauncherException(LauncherException.describeError(requireNonNull(e.getCause())));
    } catch (TimeoutException e) {
      throw new LauncherException("some requests had no final response within " + FINISH_TIMEOUT);
    }
  }
}
