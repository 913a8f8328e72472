package io.seckill.inventory.warmup;

import io.seckill.domain.error.Validation;
import io.seckill.domain.sale.WarmupSale;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestPath;

/** Creates and deletes the synthetic sales on which a starting gateway warms up. */
@Path("/internal/rehearsals/{saleId}")
@RunOnVirtualThread
public final class WarmupSaleResource {
  private final WarmupSaleService warmupSaleService;

  WarmupSaleResource(WarmupSaleService warmupSaleService) {
    this.warmupSaleService = warmupSaleService;
  }

  @PUT
  public void createSale(@RestPath String saleId, WarmupSale warmupSale) {
    warmupSaleService.createSale(requireWarmupId(saleId), warmupSale);
  }

  @DELETE
  public void deleteSale(@RestPath String saleId) {
    warmupSaleService.deleteSale(requireWarmupId(saleId));
  }

  private static String requireWarmupId(String saleId) {
    Validation.require(WarmupSale.isWarmupId(saleId), "id", "must be the id of a warm-up sale");
    return saleId;
  }
}
