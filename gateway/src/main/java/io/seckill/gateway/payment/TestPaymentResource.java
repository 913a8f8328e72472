package io.seckill.gateway.payment;

import io.seckill.domain.order.OrderView;
import io.seckill.gateway.auth.CurrentShopper;
import io.seckill.gateway.auth.Roles;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestPath;

/** Simulates the payment of an order in a sale whose payment mode is {@code test}. */
@Path("/api/orders/{id}/pay")
@RolesAllowed(Roles.SHOPPER)
@RunOnVirtualThread
public class TestPaymentResource {
  private final CurrentShopper currentShopper;
  private final PaymentService paymentService;

  TestPaymentResource(CurrentShopper currentShopper, PaymentService paymentService) {
    this.currentShopper = currentShopper;
    this.paymentService = paymentService;
  }

  @POST
  public OrderView payOrder(@RestPath("id") String orderId) {
    return paymentService.payTestOrder(currentShopper.getId(), orderId);
  }
}
