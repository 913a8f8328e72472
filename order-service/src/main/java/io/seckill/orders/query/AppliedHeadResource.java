package io.seckill.orders.query;

import io.seckill.domain.sale.Head;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.repository.SaleRepository;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestPath;

/** The last commit of a sale that Postgres has applied. It does not wait for ingest. */
@Path("/internal/sales/{sale}/applied")
@RunOnVirtualThread
public final class AppliedHeadResource {
  private final Transactions transactions;
  private final SaleRepository sales;

  AppliedHeadResource(Transactions transactions, SaleRepository sales) {
    this.transactions = transactions;
    this.sales = sales;
  }

  @GET
  public Head getAppliedHead(@RestPath("sale") String saleId) {
    return transactions.call(() -> sales.getCheckpoint(saleId)).head();
  }
}
