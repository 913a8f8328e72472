package io.seckill.domain.admin;

import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One admin API request in the audit log.
 *
 * @param id sorts by time
 * @param operator null for the admin token
 * @param path relative to {@code /api/admin/}; for a created resource, its location
 * @param status the HTTP status; null if no response was sent, so the outcome is unknown
 */
@Schema(name = "Action")
public record AuditLogEntry(
    String id,
    Instant at,
    @Nullable String operator,
    String method,
    String path,
    @Nullable Integer status) {
  /** Set: entries that are not yet stored in Postgres. */
  public static final String OUTBOX_KEY = "operators:actions";

  public AuditLogEntry withResponse(String finalPath, int responseStatus) {
    return new AuditLogEntry(id, at, operator, method, finalPath, responseStatus);
  }
}
