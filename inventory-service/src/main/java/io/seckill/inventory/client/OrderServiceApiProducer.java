package io.seckill.inventory.client;

import io.seckill.runtime.client.ServiceClient;
import io.seckill.runtime.client.ServiceClientFactory;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Provides the {@link OrderServiceApi}, with a timeout long enough for an audit. */
@Singleton
final class OrderServiceApiProducer {
  @Produces
  @Singleton
  OrderServiceApi produceApi(ServiceClientFactory clientFactory) {
    return clientFactory.createRestClient(
        "order-service", OrderServiceApi.class, ServiceClient.LONG_TIMEOUT);
  }
}
