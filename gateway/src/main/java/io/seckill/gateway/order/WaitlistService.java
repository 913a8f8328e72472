package io.seckill.gateway.order;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.order.OrderRequest;
import io.seckill.domain.order.WaitlistEntry;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.SaleStatus;
import io.seckill.gateway.auth.ShopperPrincipal;
import io.seckill.gateway.sale.LiveSale;
import io.seckill.gateway.sale.SaleHandle;
import io.seckill.gateway.sale.SaleRegistry;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.sale.SaleReader;
import io.seckill.runtime.concurrent.Futures;
import io.seckill.runtime.http.IdempotencyKey;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Adds, reads and removes a shopper's waitlist entry. All methods block. */
@Singleton
final class WaitlistService {
  private static final WaitlistStatus CLOSED =
      new WaitlistStatus(WaitlistStatus.State.CLOSED, null);

  private final RedisClient redis;
  private final SaleRegistry sales;
  private final OrderSubmissionService submissions;

  WaitlistService(RedisClient redis, SaleRegistry sales, OrderSubmissionService submissions) {
    this.redis = redis;
    this.sales = sales;
    this.submissions = submissions;
  }

  /** Generates a key if {@code header} has none, since the gateway may send a batch twice. */
  static String parseOrGenerateIdempotencyKey(@Nullable String header) {
    String idempotencyKey = IdempotencyKey.parseOptional(header);
    return idempotencyKey.isEmpty() ? UUID.randomUUID().toString() : idempotencyKey;
  }

  EntryOutcome<WaitlistStatus> joinWaitlist(
      HttpServerRequest httpRequest,
      ShopperPrincipal shopper,
      String saleId,
      String idempotencyKey,
      OrderRequest request) {
    SaleHandle sale = Futures.await(sales.getSale(saleId));
    CommandResult result =
        Futures.await(
            submissions.joinWaitlist(httpRequest, shopper, sale, idempotencyKey, request));
    return EntryOutcome.of(sale, result, () -> readStatus(sale, shopper.shopperId()));
  }

  WaitlistStatus getStatus(String saleId, String shopperId) {
    return readStatus(Futures.await(sales.getSale(saleId)), shopperId);
  }

  /** Also removes a raffle entry, which is stored as a waitlist entry. */
  void removeEntry(String saleId, String shopperId) {
    SaleHandle sale = Futures.await(sales.getSale(saleId));
    Futures.await(sale.submitCommand(new SaleCommand.LeaveWaitlist(shopperId))).throwIfRejected();
  }

  private WaitlistStatus readStatus(SaleHandle sale, String shopperId) {
    if (!(sale instanceof LiveSale liveSale)) {
      return CLOSED;
    }
    SaleState state = Futures.await(liveSale.getState());
    // Before the draw, a position would reveal the raffle's result.
    if (state.status().stage().compareTo(SaleStatus.Stage.ENDED) >= 0
        || state.definition().admission().checkRaffleDrawn() != null) {
      return CLOSED;
    }
    SaleReader reader = new SaleReader(redis, sale.getId());
    WaitlistEntry entry = Futures.await(reader.readWaitlistEntry(shopperId));
    Long position =
        entry == null
            ? null
            : Futures.await(
                    reader.readWaitlistPosition(shopperId, entry.request().units().keySet()))
                .orElse(null);
    return new WaitlistStatus(
        position == null ? WaitlistStatus.State.NONE : WaitlistStatus.State.WAITING, position);
  }
}
