package io.seckill.inventory.prewarm;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestPath;

/** Called by a gateway when a sale's product details have expired in Redis. */
@Path("/internal/sales/{saleId}/details")
@RunOnVirtualThread
public final class ProductDetailsResource {
  private final ProductDetailsCache detailsCache;

  ProductDetailsResource(ProductDetailsCache detailsCache) {
    this.detailsCache = detailsCache;
  }

  @POST
  public void refillDetails(@RestPath String saleId) {
    detailsCache.refillExpiredDetails(saleId);
  }
}
