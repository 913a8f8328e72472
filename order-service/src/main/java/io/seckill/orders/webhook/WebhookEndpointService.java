package io.seckill.orders.webhook;

import io.seckill.domain.error.ErrorCode;
import io.seckill.orders.jdbc.Transactions;
import jakarta.inject.Singleton;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;

@Singleton
final class WebhookEndpointService {
  private static final int MAX_ENDPOINTS = 16;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Transactions transactions;
  private final WebhookEndpointRepository endpoints;
  private final WebhookAddressPolicy addressPolicy;
  private final WebhookWorkerManager workerManager;
  private final Clock clock;

  WebhookEndpointService(
      Transactions transactions,
      WebhookEndpointRepository endpoints,
      WebhookAddressPolicy addressPolicy,
      WebhookWorkerManager workerManager,
      Clock clock) {
    this.transactions = transactions;
    this.endpoints = endpoints;
    this.addressPolicy = addressPolicy;
    this.workerManager = workerManager;
    this.clock = clock;
  }

  WebhookEndpointEntity createEndpoint(WebhookEndpointRequest request) {
    request.validateFields(addressPolicy);
    WebhookEndpointEntity endpoint = new WebhookEndpointEntity();
    endpoint.id = "wh_" + HexFormat.of().formatHex(generateRandomBytes(8));
    endpoint.secret =
        WebhookEndpointRequest.SECRET_PREFIX
            + Base64.getEncoder().encodeToString(generateRandomBytes(32));
    endpoint.createdAt = Instant.ofEpochMilli(clock.millis());
    request.applyToEndpoint(endpoint);
    transactions.run(
        () -> {
          if (endpoints.count() >= MAX_ENDPOINTS) {
            throw ErrorCode.CONFLICT
                .withDetail(
                    "The limit of " + MAX_ENDPOINTS + " webhooks is reached; delete one first")
                .toException();
          }
          endpoints.persist(endpoint);
        });
    workerManager.requestReconciliation();
    return endpoint;
  }

  List<WebhookEndpointEntity> listEndpoints() {
    return transactions.call(endpoints::listEndpointsOldestFirst);
  }

  /** Throws {@code NOT_FOUND} if the endpoint does not exist. */
  WebhookEndpointEntity getEndpoint(String endpointId) {
    return transactions.call(() -> endpoints.getEndpoint(endpointId));
  }

  WebhookEndpointEntity updateEndpoint(String endpointId, WebhookEndpointRequest request) {
    request.validateFields(addressPolicy);
    return transactions.call(
        () -> {
          WebhookEndpointEntity endpoint = endpoints.getEndpoint(endpointId);
          request.applyToEndpoint(endpoint);
          return endpoint;
        });
  }

  void deleteEndpoint(String endpointId) {
    transactions.run(() -> endpoints.delete(endpoints.getEndpoint(endpointId)));
    workerManager.requestReconciliation();
  }

  private static byte[] generateRandomBytes(int length) {
    byte[] bytes = new byte[length];
    RANDOM.nextBytes(bytes);
    return bytes;
  }
}
