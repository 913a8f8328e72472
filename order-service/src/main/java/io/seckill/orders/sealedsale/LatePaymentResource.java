package io.seckill.orders.sealedsale;

import io.seckill.domain.payment.PaymentNotification;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;

/** Receives the payment notifications for a sealed sale or an unknown order. */
@Path("/internal/payments")
@RunOnVirtualThread
public final class LatePaymentResource {
  private final SealedSaleService sealedSales;

  LatePaymentResource(SealedSaleService sealedSales) {
    this.sealedSales = sealedSales;
  }

  @POST
  @Consumes(MediaType.APPLICATION_JSON)
  public void applyPayment(PaymentNotification notification) {
    sealedSales.applyPayment(notification);
  }
}
