package io.seckill.gateway.order;

import io.seckill.gateway.auth.CurrentShopper;
import io.seckill.gateway.auth.Roles;
import io.seckill.runtime.http.IdempotencyKey;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBodySchema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** A shopper's entry in a sale's raffle. */
@Path("/api/sales/{id}/raffle")
@RolesAllowed(Roles.SHOPPER)
@RunOnVirtualThread
public final class RaffleResource {
  private final CurrentShopper currentShopper;
  private final RaffleEntryService raffleEntries;
  private final WaitlistService waitlist;

  RaffleResource(
      CurrentShopper currentShopper, RaffleEntryService raffleEntries, WaitlistService waitlist) {
    this.currentShopper = currentShopper;
    this.raffleEntries = raffleEntries;
    this.waitlist = waitlist;
  }

  /** Returns 202 and the status, or 201 and the order for a retry after the entry has won. */
  @POST
  @APIResponseSchema(value = RaffleEntryStatus.class, responseCode = "202")
  @Produces(MediaType.APPLICATION_JSON)
  @Consumes(MediaType.WILDCARD)
  public RestResponse<byte[]> enterRaffle(
      @RestPath("id") String saleId,
      @RestHeader(IdempotencyKey.HEADER) @Nullable String idempotencyKeyHeader,
      @RequestBodySchema(OrderForm.class) byte[] body) {

    String idempotencyKey = WaitlistService.parseOrGenerateIdempotencyKey(idempotencyKeyHeader);
    return raffleEntries
        .enterRaffle(
            currentShopper.getPrincipal(), saleId, idempotencyKey, OrderForm.parseRequest(body))
        .toResponse();
  }

  @GET
  public RaffleEntryStatus getRaffleStatus(@RestPath("id") String saleId) {

    return raffleEntries.getStatus(saleId, currentShopper.getId());
  }

  @DELETE
  public void withdrawRaffleEntry(@RestPath("id") String saleId) {

    waitlist.removeEntry(saleId, currentShopper.getId());
  }
}
