package io.seckill.orders.webhook;

import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.repository.OrderRepository;
import io.seckill.orders.repository.StoredOrder;
import io.seckill.runtime.concurrent.BackgroundLoop;
import io.seckill.runtime.webhook.WebhookSigner;
import io.vertx.core.Future;
import java.net.InetAddress;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Sends one endpoint's deliveries. It has its own thread and connections, and holds no transaction
 * during a request, so a slow receiver delays only its own deliveries.
 */
final class WebhookWorker implements AutoCloseable {
  private record ClaimedBatch(
      URI url,
      WebhookSigner signer,
      List<WebhookDelivery> deliveries,
      Map<String, StoredOrder> ordersById) {}

  static final int MAX_IN_FLIGHT = 32;
  private static final Duration POLL_INTERVAL = Duration.ofMillis(200);
  private static final int MAX_ERROR_LENGTH = 200;

  private final String endpointId;
  private final Transactions transactions;
  private final WebhookEndpointRepository endpoints;
  private final WebhookDeliveryRepository deliveries;
  private final OrderRepository orders;
  private final WebhookHttpClient client;
  private final Clock clock;
  private final BackgroundLoop loop;
  private final BlockingQueue<WebhookDeliveryRepository.Outcome> unrecordedOutcomes =
      new LinkedBlockingQueue<>();

  /** Only the loop's thread uses it. */
  private int inFlightCount;

  /** Takes ownership of {@code client}. */
  WebhookWorker(
      String endpointId,
      Transactions transactions,
      WebhookEndpointRepository endpoints,
      WebhookDeliveryRepository deliveries,
      OrderRepository orders,
      WebhookHttpClient client,
      Clock clock) {
    this.endpointId = endpointId;
    this.transactions = transactions;
    this.endpoints = endpoints;
    this.deliveries = deliveries;
    this.orders = orders;
    this.client = client;
    this.clock = clock;
    this.loop =
        new BackgroundLoop("webhook-delivery", endpointId, POLL_INTERVAL, this::processQueue);
  }

  WebhookWorker start() {
    loop.start();
    return this;
  }

  @Override
  public void close() {
    loop.close();
    client.close();
  }

  private boolean processQueue() {
    List<WebhookDeliveryRepository.Outcome> outcomes = new ArrayList<>();
    inFlightCount -= unrecordedOutcomes.drainTo(outcomes);
    // If the transaction fails, the outcomes are lost and those deliveries are sent again.
    transactions
        .call(
            () -> {
              deliveries.recordOutcomes(endpointId, outcomes);
              return claimBatch();
            })
        .ifPresent(this::sendBatch);
    return false;
  }

  private Optional<ClaimedBatch> claimBatch() {
    List<WebhookDelivery> claimedDeliveries =
        deliveries.claimDueDeliveries(endpointId, MAX_IN_FLIGHT - inFlightCount);
    if (claimedDeliveries.isEmpty()) {
      return Optional.empty();
    }
    Map<String, StoredOrder> ordersById =
        orders.readOrdersById(claimedDeliveries.stream().map(WebhookDelivery::subjectId).toList());
    return endpoints
        .findByIdOptional(endpointId)
        .map(
            endpoint ->
                new ClaimedBatch(
                    URI.create(endpoint.url),
                    new WebhookSigner(endpoint.secret),
                    claimedDeliveries,
                    ordersById));
  }

  private void sendBatch(ClaimedBatch batch) {
    long startMillis = clock.millis();
    Future<List<InetAddress>> resolvedAddresses = client.resolveAddresses(batch.url());
    for (WebhookDelivery delivery : batch.deliveries()) {
      inFlightCount++;
      resolvedAddresses
          .compose(
              addresses ->
                  client.postMessage(
                      batch.url(),
                      addresses,
                      batch.signer(),
                      delivery.getMessageId(),
                      delivery.encodePayload(batch.ordersById())))
          .onComplete(
              result -> {
                WebhookAttempt attempt =
                    new WebhookAttempt(
                        Instant.ofEpochMilli(startMillis),
                        clock.millis() - startMillis,
                        result.result(),
                        result.failed() ? describeFailure(result.cause()) : null);
                unrecordedOutcomes.add(new WebhookDeliveryRepository.Outcome(delivery, attempt));
                // After a failure the loop waits for POLL_INTERVAL, which limits the rate to a
                // failing receiver.
                if (attempt.isSuccessful()) {
                  loop.wakeUp();
                }
              });
    }
  }

  /**
   * A parser error may quote the receiver's response, so the message is truncated and limited to
   * printable ASCII.
   */
  private static String describeFailure(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    String message = Objects.toString(cause.getMessage(), cause.getClass().getSimpleName());
    return message
        .substring(0, Math.min(message.length(), MAX_ERROR_LENGTH))
        .replaceAll("[^ -~]", "?");
  }
}
