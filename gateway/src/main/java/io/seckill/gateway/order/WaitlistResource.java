package io.seckill.gateway.order;

import io.seckill.gateway.auth.CurrentShopper;
import io.seckill.gateway.auth.Roles;
import io.seckill.runtime.http.IdempotencyKey;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBodySchema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** A shopper's entry in the waitlist for returned units. */
@Path("/api/sales/{id}/waitlist")
@RolesAllowed(Roles.SHOPPER)
@RunOnVirtualThread
public final class WaitlistResource {
  private final CurrentShopper currentShopper;
  private final WaitlistService waitlist;

  WaitlistResource(CurrentShopper currentShopper, WaitlistService waitlist) {
    this.currentShopper = currentShopper;
    this.waitlist = waitlist;
  }

  /** Returns 201 and the order if the units are available, and otherwise 202 and the status. */
  @POST
  @APIResponseSchema(value = WaitlistStatus.class, responseCode = "202")
  @Produces(MediaType.APPLICATION_JSON)
  @Consumes(MediaType.WILDCARD)
  public RestResponse<byte[]> joinWaitlist(
      @RestPath("id") String saleId,
      @Context HttpServerRequest httpRequest,
      @RestHeader(IdempotencyKey.HEADER) @Nullable String idempotencyKeyHeader,
      @RequestBodySchema(OrderForm.class) byte[] body) {

    String idempotencyKey = WaitlistService.parseOrGenerateIdempotencyKey(idempotencyKeyHeader);
    return waitlist
        .joinWaitlist(
            httpRequest,
            currentShopper.getPrincipal(),
            saleId,
            idempotencyKey,
            OrderForm.parseRequest(body))
        .toResponse();
  }

  @GET
  public WaitlistStatus getWaitlistStatus(@RestPath("id") String saleId) {

    return waitlist.getStatus(saleId, currentShopper.getId());
  }

  @DELETE
  public void leaveWaitlist(@RestPath("id") String saleId) {

    waitlist.removeEntry(saleId, currentShopper.getId());
  }
}
