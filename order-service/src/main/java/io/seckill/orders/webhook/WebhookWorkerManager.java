package io.seckill.orders.webhook;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.repository.OrderRepository;
import io.seckill.runtime.concurrent.BackgroundLoop;
import io.vertx.core.Vertx;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs a {@link WebhookWorker} for each endpoint, including those created through another instance.
 */
@Singleton
final class WebhookWorkerManager {
  private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(15);

  private final Transactions transactions;
  private final WebhookEndpointRepository endpoints;
  private final WebhookDeliveryRepository deliveries;
  private final OrderRepository orders;
  private final WebhookAddressPolicy addressPolicy;
  private final Vertx vertx;
  private final Clock clock;
  private final Map<String, WebhookWorker> workersByEndpointId = new ConcurrentHashMap<>();
  private final BackgroundLoop reconciliationLoop =
      new BackgroundLoop(
          "webhook-worker-reconciliation", Duration.ofSeconds(1), this::reconcileWorkers);
  private final BackgroundLoop pruningLoop =
      new BackgroundLoop("webhook-log-pruning", Duration.ofHours(1), this::pruneDeliveries);

  WebhookWorkerManager(
      Transactions transactions,
      WebhookEndpointRepository endpoints,
      WebhookDeliveryRepository deliveries,
      OrderRepository orders,
      WebhookAddressPolicy addressPolicy,
      Vertx vertx,
      Clock clock) {
    this.transactions = transactions;
    this.endpoints = endpoints;
    this.deliveries = deliveries;
    this.orders = orders;
    this.addressPolicy = addressPolicy;
    this.vertx = vertx;
    this.clock = clock;
  }

  void startLoops(@Observes StartupEvent event) {
    reconciliationLoop.start();
    pruningLoop.start();
  }

  void stopLoops(@Observes ShutdownEvent event) {
    reconciliationLoop.close();
    pruningLoop.close();
    workersByEndpointId.values().forEach(WebhookWorker::close);
  }

  void requestReconciliation() {
    reconciliationLoop.wakeUp();
  }

  private boolean reconcileWorkers() {
    List<String> endpointIds =
        transactions.call(endpoints::listEndpointsOldestFirst).stream()
            .map(endpoint -> endpoint.id)
            .toList();
    endpointIds.forEach(
        endpointId -> workersByEndpointId.computeIfAbsent(endpointId, this::startWorker));
    workersByEndpointId.forEach(
        (endpointId, worker) -> {
          if (!endpointIds.contains(endpointId)) {
            workersByEndpointId.remove(endpointId);
            worker.close();
            pruningLoop.wakeUp();
          }
        });
    return false;
  }

  private WebhookWorker startWorker(String endpointId) {
    WebhookHttpClient client =
        new WebhookHttpClient(
            vertx, addressPolicy, clock, WebhookWorker.MAX_IN_FLIGHT, REQUEST_TIMEOUT);
    return new WebhookWorker(endpointId, transactions, endpoints, deliveries, orders, client, clock)
        .start();
  }

  private boolean pruneDeliveries() {
    return transactions.call(deliveries::deleteObsoleteBatch);
  }
}
