package io.seckill.orders.audit;

import io.seckill.domain.sale.AuditReport;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestPath;

@Path("/internal/sales/{sale}/audit")
@RunOnVirtualThread
public final class SaleAuditResource {
  private final SaleAuditService auditService;

  SaleAuditResource(SaleAuditService auditService) {
    this.auditService = auditService;
  }

  @GET
  public AuditReport auditSale(@RestPath("sale") String saleId) {
    return auditService.auditSale(saleId);
  }
}
