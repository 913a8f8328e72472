package io.seckill.gateway.sale;

import io.seckill.domain.error.Validation;
import io.seckill.domain.sale.DrawPage;
import io.seckill.gateway.ratelimit.AnonymousRateLimit;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** The public record of a raffle's draw. */
@Path("/api/sales/{id}/draw")
@PermitAll
@AnonymousRateLimit
@RunOnVirtualThread
public final class RaffleDrawResource {

  private final DrawPageCache drawPages;

  RaffleDrawResource(DrawPageCache drawPages) {
    this.drawPages = drawPages;
  }

  @GET
  @APIResponseSchema(DrawPage.class)
  @Produces(MediaType.APPLICATION_JSON)
  public RestResponse<byte[]> getDrawPage(
      @RestPath("id") String saleId,
      @RestQuery @Nullable String cursor,
      @Context HttpServerRequest request) {

    requireValidCursor(cursor == null || cursor.matches("\\d{1,9}"));
    long pageIndex = cursor == null ? 0 : Long.parseLong(cursor);
    requireValidCursor(pageIndex < drawPages.getPageCount(saleId));
    return drawPages.getPage(saleId, pageIndex).toResponse(request);
  }

  private static void requireValidCursor(boolean isValid) {
    Validation.require(isValid, "cursor", "must be the \"next\" of an earlier page");
  }
}
