package io.seckill.gateway.client;

import io.seckill.runtime.client.ServiceClient;
import io.seckill.runtime.client.ServiceClientFactory;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Produces the REST clients, with the default timeout. */
@Singleton
final class RestClientProducer {
  @Produces
  @Singleton
  InventoryServiceClient produceInventoryServiceClient(ServiceClientFactory factory) {
    return factory.createRestClient(
        InventoryServiceClient.SERVICE_NAME,
        InventoryServiceClient.class,
        ServiceClient.DEFAULT_TIMEOUT);
  }

  @Produces
  @Singleton
  OrderServiceClient produceOrderServiceClient(ServiceClientFactory factory) {
    return factory.createRestClient(
        OrderServiceClient.SERVICE_NAME, OrderServiceClient.class, ServiceClient.DEFAULT_TIMEOUT);
  }
}
