package io.seckill.inventory.operator;

import io.seckill.domain.admin.AuditLogEntry;
import io.seckill.runtime.http.Page;
import io.seckill.runtime.validation.Text;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The audit log of admin API requests, newest first. */
@Path("/api/admin/actions")
@RunOnVirtualThread
public class AuditLogResource {
  private final AuditLogService auditLogService;

  AuditLogResource(AuditLogService auditLogService) {
    this.auditLogService = auditLogService;
  }

  @GET
  public Page<AuditLogEntry> listEntries(
      @RestQuery @Text(Text.Format.ID) @Nullable String cursor, @RestQuery @Nullable String limit) {
    return auditLogService.listEntries(cursor, Page.parseLimit(limit));
  }
}
