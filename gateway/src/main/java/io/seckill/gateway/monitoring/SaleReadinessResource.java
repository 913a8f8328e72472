package io.seckill.gateway.monitoring;

import io.seckill.domain.error.Validation;
import io.seckill.gateway.auth.Roles;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestPath;

/** Reports whether a sale could open now, and which checks fail. */
@Path("/api/admin/sales/{id}/readiness")
@RolesAllowed(Roles.OPERATOR)
@RunOnVirtualThread
public final class SaleReadinessResource {
  private final SaleReadinessService readiness;

  SaleReadinessResource(SaleReadinessService readiness) {
    this.readiness = readiness;
  }

  @GET
  public SaleReadiness getSaleReadiness(@RestPath("id") String saleId) {
    return readiness.checkReadiness(Validation.requireId("id", saleId));
  }
}
