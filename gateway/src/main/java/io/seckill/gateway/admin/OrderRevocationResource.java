package io.seckill.gateway.admin;

import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.order.OrderView;
import io.seckill.gateway.auth.Roles;
import io.seckill.gateway.order.OrderReader;
import io.seckill.runtime.validation.JsonRequest;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jboss.resteasy.reactive.RestPath;

/** Lets an operator cancel any order, paid or unpaid, before or after settlement. */
@Path("/api/admin/orders/{id}/cancel")
@RolesAllowed(Roles.OPERATOR)
@RunOnVirtualThread
public class OrderRevocationResource {
  /** {@code restock} has no default, since only the operator knows whether the goods shipped. */
  @JsonRequest
  @Schema(name = "RevokeForm")
  public record RevocationRequest(@NotNull Boolean restock) {}

  private final OrderReader orderReader;

  OrderRevocationResource(OrderReader orderReader) {
    this.orderReader = orderReader;
  }

  @POST
  public OrderView revokeOrder(@RestPath("id") String orderId, @Valid RevocationRequest body) {
    return orderReader
        .getSaleOfOrder(orderId)
        .executeOrderCommand(new SaleCommand.RevokeOrder(orderId, body.restock()));
  }
}
