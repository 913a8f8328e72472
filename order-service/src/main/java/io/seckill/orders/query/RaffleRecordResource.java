package io.seckill.orders.query;

import io.seckill.domain.sale.DrawPage;
import io.seckill.domain.sale.RaffleEntrant;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;

@Path("/internal/sales/{sale}")
@RunOnVirtualThread
public final class RaffleRecordResource {
  private final RaffleRecordReader reader;

  RaffleRecordResource(RaffleRecordReader reader) {
    this.reader = reader;
  }

  /** Returns a page of the raffle's public record, which gateways cache. */
  @GET
  @Path("draw/{page}")
  public DrawPage getDrawPage(@RestPath("sale") String saleId, @RestPath("page") long pageIndex) {
    return reader.readDrawPage(saleId, pageIndex);
  }

  /** Returns a shopper's raffle entry, for when Redis no longer has it. */
  @GET
  @Path("entrant")
  public RaffleEntrant getEntrant(
      @RestPath("sale") String saleId, @RestQuery("shopper") String shopperId) {
    return reader.readEntrant(saleId, shopperId);
  }
}
