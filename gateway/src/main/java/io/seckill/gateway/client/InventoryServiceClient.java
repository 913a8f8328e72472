package io.seckill.gateway.client;

import io.seckill.domain.admin.UploadedImage;
import io.seckill.domain.sale.WarmupSale;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;

/** The blocking client for inventory-service. Call it on a virtual thread, off the hot path. */
@Path("/")
public interface InventoryServiceClient {
  String SERVICE_NAME = "inventory-service";

  @GET
  @Path("q/health/live")
  void checkLiveness();

  /** Throws {@code NOT_FOUND} if Postgres has no such sale. */
  @GET
  @Path("api/admin/sales/{saleId}")
  void checkSaleExists(@PathParam("saleId") String saleId);

  /** Succeeds only if inventory-service can query Postgres. */
  @GET
  @Path("api/admin/products")
  void checkCatalog(@QueryParam("limit") int pageSize);

  @PUT
  @Path("internal/rehearsals/{saleId}")
  @Consumes(MediaType.APPLICATION_JSON)
  void createWarmupSale(@PathParam("saleId") String saleId, WarmupSale sale);

  @DELETE
  @Path("internal/rehearsals/{saleId}")
  void deleteWarmupSale(@PathParam("saleId") String saleId);

  @GET
  @Path("internal/pictures/{name}")
  UploadedImage getImage(@PathParam("name") String name);
}
