package io.seckill.gateway.order;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderRequest;
import io.seckill.domain.order.WaitlistEntry;
import io.seckill.domain.sale.Raffle;
import io.seckill.domain.sale.RaffleEntrant;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.SaleStatus;
import io.seckill.gateway.auth.ShopperPrincipal;
import io.seckill.gateway.client.OrderServiceClient;
import io.seckill.gateway.order.RaffleEntryStatus.State;
import io.seckill.gateway.sale.LiveSale;
import io.seckill.gateway.sale.SaleHandle;
import io.seckill.gateway.sale.SaleRegistry;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.sale.SaleReader;
import io.seckill.runtime.concurrent.Futures;
import jakarta.inject.Singleton;
import java.util.Comparator;

/**
 * Adds a shopper's raffle entry, and derives its status from Redis and Postgres. All methods block.
 */
@Singleton
final class RaffleEntryService {
  private static final RaffleEntrant UNKNOWN_ENTRANT = new RaffleEntrant(0, null, null);

  private final RedisClient redis;
  private final SaleRegistry sales;
  private final OrderSubmissionService submissions;
  private final OrderReader orderReader;
  private final OrderServiceClient orderService;

  RaffleEntryService(
      RedisClient redis,
      SaleRegistry sales,
      OrderSubmissionService submissions,
      OrderReader orderReader,
      OrderServiceClient orderService) {
    this.redis = redis;
    this.sales = sales;
    this.submissions = submissions;
    this.orderReader = orderReader;
    this.orderService = orderService;
  }

  EntryOutcome<RaffleEntryStatus> enterRaffle(
      ShopperPrincipal shopper, String saleId, String idempotencyKey, OrderRequest request) {
    SaleHandle sale = Futures.await(sales.getSale(saleId));
    CommandResult result =
        Futures.await(submissions.enterRaffle(shopper, sale, idempotencyKey, request));
    return EntryOutcome.of(sale, result, () -> readStatus(sale, shopper.shopperId()));
  }

  RaffleEntryStatus getStatus(String saleId, String shopperId) {
    return readStatus(Futures.await(sales.getSale(saleId)), shopperId);
  }

  private RaffleEntryStatus readStatus(SaleHandle sale, String shopperId) {
    if (!(sale instanceof LiveSale liveSale)) {
      return resolveEntrant(
          sale, shopperId, orderService.getRaffleEntrant(sale.getId(), shopperId), State.CLOSED);
    }
    if (liveSale.getAdmissionPolicy().raffle() == null) {
      throw ErrorCode.CONFLICT.withDetail("Sale " + sale.getId() + " has no raffle").toException();
    }
    SaleState saleState = Futures.await(liveSale.getState());
    boolean isClosed = isRaffleClosed(saleState);
    SaleReader reader = new SaleReader(redis, sale.getId());
    // Read the entry before the orders, since a promotion replaces an entry with an order.
    WaitlistEntry entry = Futures.await(reader.readWaitlistEntry(shopperId));
    if (entry == null || !entry.isRaffleEntry()) {
      return readStatusFromOrders(sale, reader, shopperId, isClosed ? State.CLOSED : State.NONE);
    }
    if (isClosed || !saleState.definition().admission().isRaffleAtStage(Raffle.Stage.DRAWN)) {
      return new RaffleEntryStatus(
          isClosed ? State.CLOSED : State.ENTERED, entry.ticket(), null, null);
    }
    Long position =
        Futures.await(reader.readWaitlistPosition(shopperId, entry.request().units().keySet()))
            .orElse(null);
    return new RaffleEntryStatus(State.WAITING, entry.ticket(), position, null);
  }

  /** Queries Postgres only if the shopper has an order. */
  private RaffleEntryStatus readStatusFromOrders(
      SaleHandle sale, SaleReader reader, String shopperId, State stateWithoutWin) {
    Order firstOrder =
        Futures.await(reader.readShopperOrders(shopperId)).stream()
            .min(Comparator.comparingLong(Order::placedSequence))
            .orElse(null);
    if (firstOrder == null) {
      return new RaffleEntryStatus(stateWithoutWin, null, null, null);
    }
    // A hold expires, so a win is reported even if Postgres is down or has not applied the order.
    RaffleEntrant entrant = getEntrantOrUnknown(sale.getId(), shopperId);
    return entrant.asOfSequence() < firstOrder.placedSequence()
        ? createWinnerStatus(entrant, firstOrder)
        : resolveEntrant(sale, shopperId, entrant, stateWithoutWin);
  }

  private RaffleEntrant getEntrantOrUnknown(String saleId, String shopperId) {
    try {
      return orderService.getRaffleEntrant(saleId, shopperId);
    } catch (RejectionException e) {
      return UNKNOWN_ENTRANT;
    }
  }

  private RaffleEntryStatus resolveEntrant(
      SaleHandle sale, String shopperId, RaffleEntrant entrant, State stateWithoutWin) {
    String orderId = entrant.orderId();
    return orderId == null
        ? new RaffleEntryStatus(stateWithoutWin, entrant.entryNumber(), null, null)
        : createWinnerStatus(entrant, orderReader.getShopperOrder(shopperId, sale, orderId));
  }

  private static RaffleEntryStatus createWinnerStatus(RaffleEntrant entrant, Order order) {
    return new RaffleEntryStatus(
        order.allocation() == Order.Allocation.NONE ? State.LAPSED : State.WON,
        entrant.entryNumber(),
        null,
        order.id());
  }

  private static boolean isRaffleClosed(SaleState sale) {
    return sale.status().stage().compareTo(SaleStatus.Stage.ENDED) >= 0
        && !sale.definition().admission().isRaffleAtStage(Raffle.Stage.DRAWING);
  }
}
