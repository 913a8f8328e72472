package io.seckill.orders.recovery;

import io.seckill.domain.error.Validation;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.sale.IngestPosition;
import io.seckill.domain.sale.SaleState;
import io.seckill.orders.outbox.IngestBarrier;
import io.seckill.orders.repository.NumericCursor;
import io.seckill.runtime.http.Page;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The routes with which inventory-service detects data loss in Redis and rebuilds a sale. */
@Path("/internal/sales/{sale}")
@RunOnVirtualThread
public final class SaleRebuildResource {
  private final IngestBarrier barrier;
  private final SaleRebuildService rebuildService;
  private final SaleRestoreReader restoreReader;

  SaleRebuildResource(
      IngestBarrier barrier, SaleRebuildService rebuildService, SaleRestoreReader restoreReader) {
    this.barrier = barrier;
    this.rebuildService = rebuildService;
    this.restoreReader = restoreReader;
  }

  @GET
  @Path("progress")
  public IngestPosition getIngestPosition(@RestPath("sale") String saleId) {
    return barrier.awaitPosition(Validation.requireId("sale", saleId));
  }

  @POST
  @Path("rebuild")
  public SaleState startRebuild(@RestPath("sale") String saleId, @RestQuery @Nullable Long epoch) {
    long endingEpoch = Validation.requirePresent("epoch", epoch);
    return rebuildService.startRebuild(Validation.requireId("sale", saleId), endingEpoch);
  }

  @GET
  @Path("restore")
  public Page<SaleEvent> listRestoreEvents(
      @RestPath("sale") String saleId, @RestQuery @Nullable String cursor) {
    return restoreReader.readEventPage(saleId, NumericCursor.parse(cursor, 0));
  }
}
