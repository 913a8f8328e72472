package io.seckill.inventory.saleadmin;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seckill.inventory.sale.SaleStateReader;
import io.seckill.runtime.http.Page;
import io.seckill.runtime.validation.Text;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.validation.Valid;
import jakarta.validation.groups.ConvertGroup;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Creates, edits and reads sales. */
@Path("/api/admin/sales")
@RunOnVirtualThread
public class AdminSaleResource {
  private final SaleService saleService;
  private final SaleStateReader stateReader;

  AdminSaleResource(SaleService saleService, SaleStateReader stateReader) {
    this.saleService = saleService;
    this.stateReader = stateReader;
  }

  @POST
  public RestResponse<AdminSaleView> createSale(
      @Valid @ConvertGroup(to = SaleRequest.OnCreate.class) SaleRequest request) {
    String saleId = requireNonNull(request.id());
    RestResponse<AdminSaleView> response =
        AdminSaleView.toResponse(201, saleService.createSale(saleId, request));
    response.getHeaders().add("Location", "/api/admin/sales/" + saleId);
    return response;
  }

  @PUT
  @Path("{id}")
  public RestResponse<AdminSaleView> replaceSale(
      @RestPath("id") String saleId,
      @RestHeader("If-Match") @Nullable String ifMatch,
      @Valid SaleRequest request) {
    return AdminSaleView.toResponse(200, saleService.replaceSale(saleId, ifMatch, request));
  }

  @GET
  @Path("{id}")
  public RestResponse<AdminSaleView> getSale(@RestPath("id") String saleId) {
    return AdminSaleView.toResponse(200, stateReader.readCurrentSale(saleId));
  }

  @GET
  public Page<AdminSaleView> listSales(
      @RestQuery @Text(Text.Format.ID) @Nullable String cursor, @RestQuery @Nullable String limit) {
    return saleService
        .listSales(requireNonNullElse(cursor, ""), Page.parseLimit(limit))
        .map(AdminSaleView::of);
  }
}
