package io.seckill.orders.export;

import io.seckill.domain.error.Validation;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.StreamingOutput;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/**
 * Runs on a worker thread: the response stream waits for a slow client inside a monitor, which
 * would pin a virtual thread.
 */
@Path("/api/admin/sales/{sale}/orders.csv")
public final class OrderExportResource {
  private final OrderExporter exporter;

  OrderExportResource(OrderExporter exporter) {
    this.exporter = exporter;
  }

  @GET
  public RestResponse<StreamingOutput> exportOrders(
      @RestPath("sale") String saleId,
      @RestQuery("partial") boolean allowPartial,
      @RestQuery("for") @Nullable String targetApplication,
      @Context HttpServerRequest request) {
    Validation.require(
        targetApplication == null || targetApplication.equals("excel"), "for", "must be excel");
    long lastSequence = exporter.awaitLastSequence(saleId, allowPartial);
    StreamingOutput body =
        out -> {
          try {
            exporter.writeOrders(
                saleId,
                lastSequence,
                new OrderCsvWriter(
                    out,
                    targetApplication == null
                        ? CsvExportFormat::escapeText
                        : CsvExportFormat::escapeTextForExcel));
          } catch (RuntimeException e) {
            // Ending the response normally would make a truncated file look complete.
            request.connection().close();
            throw e;
          }
        };
    return CsvExportFormat.createDownloadResponse(saleId + "-orders", body);
  }
}
