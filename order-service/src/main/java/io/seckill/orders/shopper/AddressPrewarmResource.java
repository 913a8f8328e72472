package io.seckill.orders.shopper;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** Loads shoppers' addresses into Redis as part of a sale's pre-warm. */
@Path("/internal/addresses/prewarm")
@RunOnVirtualThread
public final class AddressPrewarmResource {
  private final ShopperCacheRestorer restorer;

  AddressPrewarmResource(ShopperCacheRestorer restorer) {
    this.restorer = restorer;
  }

  @POST
  public void prewarmAddresses() {
    restorer.prewarmAddresses();
  }
}
