package io.seckill.orders.sealedsale;

import io.seckill.domain.command.CommandBatch;
import io.seckill.domain.error.Validation;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import org.jboss.resteasy.reactive.RestPath;

/** Gateways send a sale's command batches here once it is sealed. */
@Path("/internal/sales/{sale}/commands")
@RunOnVirtualThread
public final class SealedSaleCommandResource {
  private final SealedSaleService sealedSales;

  SealedSaleCommandResource(SealedSaleService sealedSales) {
    this.sealedSales = sealedSales;
  }

  @POST
  @Consumes(MediaType.APPLICATION_JSON)
  public CommandBatch.Result submitCommands(@RestPath("sale") String saleId, CommandBatch batch) {
    return sealedSales.submitCommands(
        saleId,
        Validation.requireNonEmptyList("commands", batch.commands(), CommandBatch.MAX_COMMANDS));
  }
}
