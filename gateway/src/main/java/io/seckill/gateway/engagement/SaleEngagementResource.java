package io.seckill.gateway.engagement;

import io.seckill.gateway.ratelimit.AnonymousRateLimit;
import io.seckill.runtime.validation.JsonRequest;
import io.seckill.runtime.validation.Text;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** A sale's view and like counts. */
@Path("/api/sales/{id}")
@PermitAll
@AnonymousRateLimit
@RunOnVirtualThread
public class SaleEngagementResource {
  @JsonRequest
  @Schema(name = "InterestViewForm")
  public record PageViewRequest(
      @NotNull @Text(maxLength = 64) String visitor, @Nullable String sku) {}

  private final SaleEngagementService engagementService;

  SaleEngagementResource(SaleEngagementService engagementService) {
    this.engagementService = engagementService;
  }

  /** The browser reports each view, since a CDN may have served the page. */
  @POST
  @Path("views")
  public void recordView(@RestPath("id") String saleId, @Valid PageViewRequest body) {
    engagementService.recordView(saleId, body.sku(), body.visitor());
  }

  @GET
  @Path("interest")
  @Produces("application/json")
  @APIResponseSchema(SaleEngagement.class)
  public RestResponse<byte[]> getEngagement(
      @Context HttpServerRequest request, @RestPath("id") String saleId) {
    return engagementService.getEngagement(saleId).toResponse(request);
  }
}
