package io.seckill.inventory.settlement;

import io.seckill.domain.sale.AuditReport;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestPath;

/** The audit of a sale. */
@Path("/api/admin/sales")
@RunOnVirtualThread
public final class AdminAuditResource {
  private final AuditReportService auditReportService;

  AdminAuditResource(AuditReportService auditReportService) {
    this.auditReportService = auditReportService;
  }

  @GET
  @Path("{id}/audit")
  public AuditReport getAuditReport(@RestPath("id") String saleId) {
    return auditReportService.getReport(saleId);
  }
}
