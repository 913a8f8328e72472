package io.seckill.gateway.client;

import io.seckill.runtime.client.ServiceClient;
import io.seckill.runtime.client.ServiceClientFactory;
import jakarta.inject.Singleton;

/** The asynchronous clients, for the hot path and for streamed bodies. */
@Singleton
public final class AsyncServiceClients {
  private final ServiceClient inventoryService;
  private final ServiceClient orderService;

  AsyncServiceClients(ServiceClientFactory factory) {
    inventoryService = factory.createClient(InventoryServiceClient.SERVICE_NAME);
    orderService = factory.createClient(OrderServiceClient.SERVICE_NAME);
  }

  public ServiceClient getInventoryService() {
    return inventoryService;
  }

  public ServiceClient getOrderService() {
    return orderService;
  }
}
