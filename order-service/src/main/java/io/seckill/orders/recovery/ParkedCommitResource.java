package io.seckill.orders.recovery;

import io.seckill.domain.error.Validation;
import io.seckill.runtime.http.Page;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/admin/parked")
@RunOnVirtualThread
public final class ParkedCommitResource {
  private final ParkedCommitService parkedCommits;

  ParkedCommitResource(ParkedCommitService parkedCommits) {
    this.parkedCommits = parkedCommits;
  }

  @GET
  public Page<ParkedCommitSummary> listParkedCommits(
      @RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
    int pageSize = Page.parseLimit(limit);
    String afterSaleId =
        cursor == null || cursor.isEmpty() ? "" : Validation.requireId("cursor", cursor);
    return Page.of(
        parkedCommits.listSummaries(afterSaleId, pageSize + 1),
        pageSize,
        ParkedCommitSummary::saleId);
  }

  @POST
  @Path("{sale}/replay")
  public ParkedReplayResult replayParkedCommits(@RestPath("sale") String saleId) {
    return parkedCommits.replayParkedCommits(saleId);
  }

  @DELETE
  @Path("{sale}")
  public void discardParkedCommits(@RestPath("sale") String saleId) {
    parkedCommits.discardParkedCommits(saleId);
  }
}
