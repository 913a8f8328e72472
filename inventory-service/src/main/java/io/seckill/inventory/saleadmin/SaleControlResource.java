package io.seckill.inventory.saleadmin;

import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.Validation;
import io.seckill.runtime.http.EntityTags;
import io.seckill.runtime.http.IdempotencyKey;
import io.seckill.runtime.validation.JsonRequest;
import io.seckill.runtime.validation.Text;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Locale;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.hibernate.validator.constraints.Range;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/**
 * An operator's commands to a live sale. Each has taken effect when it responds, and can be
 * retried.
 */
@Path("/api/admin/sales")
@RunOnVirtualThread
public class SaleControlResource {
  @JsonRequest
  @Schema(name = "ControlEndForm")
  public record EndTimeRequest(@NotNull @Text(Text.Format.TIMESTAMP) String endsAt) {}

  @JsonRequest
  @Schema(name = "ControlRateForm")
  public record AdmissionRateRequest(
      @NotNull @Range(min = 1, max = SaleRequest.MAX_ADMISSIONS_PER_SECOND) Long perSecond) {}

  /** Exactly one of the fields is required. */
  @JsonRequest
  @Schema(name = "ControlStockForm")
  public record StockMoveRequest(
      @Range(min = 1, max = Validation.MAX_STOCK) @Nullable Long add,
      @Range(min = 1, max = Validation.MAX_STOCK) @Nullable Long withdraw) {}

  private final SaleControlService controlService;

  SaleControlResource(SaleControlService controlService) {
    this.controlService = controlService;
  }

  @POST
  @Path("{id}/{action:pause|resume|end|cancel}")
  public RestResponse<AdminSaleView> changeLifecycle(
      @RestPath("id") String saleId,
      @RestPath String action,
      @RestHeader("If-Match") @Nullable String ifMatch) {
    var command =
        new SaleCommand.ChangeLifecycle(
            SaleCommand.LifecycleAction.valueOf(action.toUpperCase(Locale.ROOT)),
            EntityTags.parseIfMatch(ifMatch));
    return AdminSaleView.toResponse(200, controlService.changeLifecycle(saleId, command));
  }

  @PATCH
  @Path("{id}")
  public RestResponse<AdminSaleView> setEndTime(
      @RestPath("id") String saleId,
      @RestHeader("If-Match") @Nullable String ifMatch,
      @Valid EndTimeRequest request) {
    var command =
        new SaleCommand.SetEndTime(
            Validation.parseEpochMillis("endsAt", request.endsAt()),
            EntityTags.parseIfMatch(ifMatch));
    return AdminSaleView.toResponse(200, controlService.executeCommand(saleId, command));
  }

  @PATCH
  @Path("{id}/queue")
  public RestResponse<AdminSaleView> setAdmissionRate(
      @RestPath("id") String saleId,
      @RestHeader("If-Match") @Nullable String ifMatch,
      @Valid AdmissionRateRequest request) {
    var command =
        new SaleCommand.SetAdmissionRate(request.perSecond(), EntityTags.parseIfMatch(ifMatch));
    return AdminSaleView.toResponse(200, controlService.executeCommand(saleId, command));
  }

  @POST
  @Path("{id}/items/{sku}/stock")
  public RestResponse<AdminSaleView> moveStock(
      @RestPath("id") String saleId,
      @RestPath String sku,
      @RestHeader(IdempotencyKey.HEADER) @Nullable String keyHeader,
      @RestHeader("If-Match") @Nullable String ifMatch,
      @Valid StockMoveRequest request) {
    String idempotencyKey = IdempotencyKey.parseOptional(keyHeader);
    if (request.withdraw() == null) {
      long units = Validation.requirePresent("add", request.add());
      return AdminSaleView.toResponse(
          200, controlService.addStock(saleId, sku, units, idempotencyKey, ifMatch));
    }
    Validation.require(request.add() == null, "add", "cannot be combined with withdraw");
    return AdminSaleView.toResponse(
        200,
        controlService.withdrawStock(saleId, sku, request.withdraw(), idempotencyKey, ifMatch));
  }
}
