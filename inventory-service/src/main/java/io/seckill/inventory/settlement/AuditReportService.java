package io.seckill.inventory.settlement;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.json.Json;
import io.seckill.domain.sale.AuditReport;
import io.seckill.inventory.client.OrderServiceApi;
import io.seckill.inventory.sale.InventorySaleEntity;
import jakarta.inject.Singleton;

/** Audits a live sale through order-service, and returns the stored report of a settled one. */
@Singleton
final class AuditReportService {
  private final OrderServiceApi orderService;

  AuditReportService(OrderServiceApi orderService) {
    this.orderService = orderService;
  }

  AuditReport getReport(String saleId) {
    InventorySaleEntity entity = InventorySaleEntity.readLatestRow(saleId);
    if (entity.progress == InventorySaleEntity.Progress.CREATED) {
      throw ErrorCode.UNAVAILABLE
          .withDetail("Sale " + saleId + " is being pre-warmed")
          .toException();
    }
    if (entity.isSettled()) {
      return parseStoredReport(entity);
    }
    // Settlement may delete the keys during the audit, so both outcomes reread the row.
    AuditReport report;
    try {
      report = orderService.auditSale(saleId);
    } catch (RejectionException e) {
      InventorySaleEntity latestEntity = InventorySaleEntity.readLatestRow(saleId);
      if (latestEntity.isSettled()) {
        return parseStoredReport(latestEntity);
      }
      throw e;
    }
    InventorySaleEntity latestEntity = InventorySaleEntity.readLatestRow(saleId);
    return latestEntity.isSettled()
        ? parseStoredReport(latestEntity)
        : latestEntity.addRestartTo(report);
  }

  private static AuditReport parseStoredReport(InventorySaleEntity entity) {
    return Json.read(requireNonNull(entity.audit).getBytes(UTF_8), AuditReport.class);
  }
}
