package io.seckill.orders.sealedsale;

import io.seckill.domain.sale.StockReturns;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.repository.PendingStockReturnRepository;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;

/**
 * Lists returned units until inventory-service confirms that it has credited them to their
 * products.
 */
@Path("/internal/stock-returns")
@RunOnVirtualThread
public final class PendingStockReturnResource {
  private final Transactions transactions;
  private final PendingStockReturnRepository stockReturns;

  PendingStockReturnResource(Transactions transactions, PendingStockReturnRepository stockReturns) {
    this.transactions = transactions;
    this.stockReturns = stockReturns;
  }

  @GET
  public StockReturns listPendingReturns() {
    return new StockReturns(transactions.call(stockReturns::findNextBatch));
  }

  @POST
  @Path("credited")
  @Consumes(MediaType.APPLICATION_JSON)
  public void confirmCreditedReturns(StockReturns creditedReturns) {
    transactions.run(() -> stockReturns.deleteReturns(creditedReturns.items()));
  }
}
