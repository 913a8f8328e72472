package io.seckill.orders.export;

import io.seckill.domain.error.Validation;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;

/**
 * Runs on a worker thread: the response stream waits for a slow client inside a monitor, which
 * would pin a virtual thread.
 */
@Path("/api/admin/audience.csv")
public final class AudienceExportResource {
  private static final Set<String> PARAMETER_NAMES = Set.of("all", "any", "none");

  private final AudienceExporter exporter;

  AudienceExportResource(AudienceExporter exporter) {
    this.exporter = exporter;
  }

  @GET
  public RestResponse<InputStream> exportAudience(
      @RestQuery List<String> all,
      @RestQuery List<String> any,
      @RestQuery List<String> none,
      @Context UriInfo uri)
      throws IOException {
    // Ignoring a misspelt "none" would export the shoppers that it was meant to exclude.
    for (String name : uri.getQueryParameters().keySet()) {
      Validation.require(PARAMETER_NAMES.contains(name), name, "is not a known parameter");
    }
    return CsvExportFormat.createDownloadResponse(
        "audience", exporter.exportCsv(AudienceQuery.of(all, any, none)));
  }
}
