package io.seckill.orders.webhook;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import io.quarkus.panache.common.Sort;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Validation;
import jakarta.inject.Singleton;
import java.util.List;

@Singleton
class WebhookEndpointRepository implements PanacheRepositoryBase<WebhookEndpointEntity, String> {
  /** Throws {@code NOT_FOUND} if the endpoint does not exist. */
  WebhookEndpointEntity getEndpoint(String endpointId) {
    WebhookEndpointEntity endpoint = Validation.isId(endpointId) ? findById(endpointId) : null;
    if (endpoint == null) {
      throw ErrorCode.NOT_FOUND.withDetail("No such webhook: " + endpointId).toException();
    }
    return endpoint;
  }

  List<WebhookEndpointEntity> listEndpointsOldestFirst() {
    return listAll(Sort.by("createdAt"));
  }
}
