package io.seckill.inventory.client;

import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.sale.AuditReport;
import io.seckill.domain.sale.IngestPosition;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.StockReturns;
import io.seckill.runtime.http.Page;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The internal routes of order-service that inventory-service calls. Each method blocks. */
@Path("/internal")
public interface OrderServiceApi {
  @GET
  @Path("sales/{saleId}/audit")
  AuditReport auditSale(@RestPath String saleId);

  @GET
  @Path("sales/{saleId}/progress")
  IngestPosition getIngestPosition(@RestPath String saleId);

  /**
   * Ends {@code epoch} unless it has already ended. Throws {@code NOT_FOUND} if order-service has
   * stored no commit of the sale.
   */
  @POST
  @Path("sales/{saleId}/rebuild")
  SaleState startNextEpoch(@RestPath String saleId, @RestQuery long epoch);

  /** Returns a page of the sale's current records, as events. */
  @GET
  @Path("sales/{saleId}/restore")
  Page<SaleEvent> listRestoreEvents(@RestPath String saleId, @RestQuery @Nullable String cursor);

  @GET
  @Path("stock-returns")
  StockReturns listStockReturns();

  @POST
  @Path("stock-returns/credited")
  void acknowledgeStockReturns(StockReturns returns);

  @POST
  @Path("addresses/prewarm")
  void prewarmAddresses();
}
