package io.seckill.gateway.client;

import io.seckill.domain.error.RejectionException;
import io.seckill.runtime.client.ServiceClientFactory;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Readiness requires an instance of inventory-service. Selling does not require order-service. */
@Readiness
@Singleton
final class InventoryServiceHealthCheck implements HealthCheck {
  private static final Duration TIMEOUT = Duration.ofSeconds(3);

  private final InventoryServiceClient inventoryService;

  InventoryServiceHealthCheck(ServiceClientFactory factory) {
    inventoryService =
        factory.createRestClient(
            InventoryServiceClient.SERVICE_NAME, InventoryServiceClient.class, TIMEOUT);
  }

  @Override
  public HealthCheckResponse call() {
    try {
      inventoryService.checkLiveness();
      return HealthCheckResponse.up(InventoryServiceClient.SERVICE_NAME);
    } catch (RejectionException e) {
      return HealthCheckResponse.down(InventoryServiceClient.SERVICE_NAME);
    }
  }
}
