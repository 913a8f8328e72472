package io.seckill.gateway.waitingroom;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.sale.AdmissionPolicy;
import io.seckill.domain.sale.SalePhase;
import io.seckill.domain.sale.SaleState;
import io.seckill.gateway.cache.RefreshingCache;
import io.seckill.gateway.sale.CachedSaleSnapshot;
import io.seckill.gateway.sale.LiveSale;
import io.seckill.gateway.waitingroom.WaitingRoomLogEntry.AdmissionState;
import io.seckill.gateway.waitingroom.WaitingRoomLogEntry.SaleObservation;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One sale's waiting room in this gateway. Positions are served from memory, which is refreshed
 * four times a second at any request rate. Shoppers who join between two refreshes share one log
 * entry. Thread-safe.
 */
final class WaitingRoom {
  private static final Duration CACHE_TTL = Duration.ofMillis(500);
  private static final int MAX_PENDING_JOINS = 65_536;

  /** Bounds a gateway's memory for one waiting room at about 300 MB. */
  private static final int MAX_TICKETS = 10_000_000;

  /**
   * Caps the per-shopper limit when sizing a wave: few shoppers reach a high limit, and waves would
   * be too small.
   */
  private static final long MAX_UNITS_PER_ADMISSION = 4;

  /** The head start is shortened so that at least this many waves fit before the sale ends. */
  private static final long MIN_REMAINING_WAVES = 8;

  private final LiveSale sale;
  private final WaitingRoomKey key;
  private final WaitingRoomLog log;
  private final RefreshingCache<WaitingRoomState> stateCache;
  private final Set<Long> pendingJoins = ConcurrentHashMap.newKeySet();
  private volatile @Nullable AdmissionState lastAdmissionState;

  WaitingRoom(Vertx vertx, RedisClient redis, LiveSale sale, String seed) {
    this.sale = sale;
    this.key = new WaitingRoomKey(seed);
    this.log = new WaitingRoomLog(redis, sale.getId());
    this.stateCache = new RefreshingCache<>(vertx, CACHE_TTL, previous -> syncWithLog());
  }

  static RejectionException createNotConfiguredException(String saleId) {
    return ErrorCode.CONFLICT.withDetail("Sale " + saleId + " has no queue").toException();
  }

  WaitingRoomKey getKey() {
    return key;
  }

  Future<WaitingRoomState.Snapshot> getSnapshot() {
    return stateCache.getValue().map(WaitingRoomState::getSnapshot);
  }

  /** Records a pause or a resume in the log, even if no shopper is polling. */
  void syncAdmissionState() {
    sale.getSnapshot()
        .onSuccess(
            saleSnapshot -> {
              if (getAdmissionState(saleSnapshot) != lastAdmissionState) {
                stateCache.reloadValue();
              }
            });
  }

  /**
   * Idempotent: a shopper keeps their ticket, and gets a new one only after their pass has expired.
   */
  Future<WaitingRoomStatus> joinQueue(String shopperId) {
    long shopperHash = key.hashShopperId(shopperId);
    return computeStatusUnlessClosed(
        saleSnapshot ->
            stateCache
                .getValue()
                .compose(
                    state -> {
                      WaitingRoomStatus status =
                          computeStatus(saleSnapshot, state, shopperId, shopperHash);
                      if (status != null && status.state() != WaitingRoomStatus.State.CLOSED) {
                        return Future.succeededFuture(status);
                      }
                      if (pendingJoins.size() >= MAX_PENDING_JOINS
                          || state.getSnapshot().ticketCount() >= MAX_TICKETS) {
                        return Future.failedFuture(
                            ErrorCode.UNAVAILABLE
                                .withDetail("The queue of sale " + sale.getId() + " is full")
                                .toException());
                      }
                      pendingJoins.add(shopperHash);
                      return reloadStatus(
                          saleSnapshot,
                          shopperId,
                          shopperHash,
                          ErrorCode.UNAVAILABLE.withDetail("Redis did not respond"));
                    }));
  }

  Future<WaitingRoomStatus> getStatus(String shopperId) {
    long shopperHash = key.hashShopperId(shopperId);
    return computeStatusUnlessClosed(
        saleSnapshot ->
            stateCache
                .getValue()
                .compose(
                    state -> {
                      WaitingRoomStatus status =
                          computeStatus(saleSnapshot, state, shopperId, shopperHash);
                      // The shopper may have just joined through another gateway.
                      return status == null
                          ? reloadStatus(
                              saleSnapshot,
                              shopperId,
                              shopperHash,
                              ErrorCode.NOT_FOUND.withDetail("You have not joined this queue"))
                          : Future.succeededFuture(status);
                    }));
  }

  /** Removes the shopper's hash from the log. Blocks. */
  void eraseShopper(String shopperId) {
    long shopperHash = key.hashShopperId(shopperId);
    if (Futures.await(stateCache.reloadValue()).getTicket(shopperHash) != TicketIndex.NONE) {
      log.eraseShopper(shopperHash);
      stateCache.invalidate();
    }
  }

  private Future<WaitingRoomStatus> reloadStatus(
      CachedSaleSnapshot saleSnapshot,
      String shopperId,
      long shopperHash,
      Rejection rejectionIfAbsent) {
    return stateCache
        .reloadValue()
        .map(
            state -> {
              WaitingRoomStatus status = computeStatus(saleSnapshot, state, shopperId, shopperHash);
              if (status == null) {
                throw rejectionIfAbsent.toException();
              }
              return status;
            });
  }

  private Future<WaitingRoomStatus> computeStatusUnlessClosed(
      Function<CachedSaleSnapshot, Future<WaitingRoomStatus>> statusFunction) {
    return sale.getSnapshot()
        .compose(
            saleSnapshot -> {
              if (saleSnapshot.getPhase(System.nanoTime()) == SalePhase.ENDED) {
                return Future.succeededFuture(
                    WaitingRoomStatus.ofClosed(WaitingRoomStatus.Reason.ENDED));
              }
              return saleSnapshot.sale().isSoldOut()
                  ? Future.succeededFuture(
                      WaitingRoomStatus.ofClosed(WaitingRoomStatus.Reason.SOLD_OUT))
                  : statusFunction.apply(saleSnapshot);
            });
  }

  /** Returns null if the shopper has no ticket. */
  private @Nullable WaitingRoomStatus computeStatus(
      CachedSaleSnapshot saleSnapshot, WaitingRoomState state, String shopperId, long shopperHash) {
    WaitingRoomState.Snapshot snapshot = state.getSnapshot();
    int ticket = state.getTicket(shopperHash);
    if (ticket == TicketIndex.NONE) {
      return null;
    }
    if (ticket == WaitingRoomState.UNASSIGNED_TICKET) {
      return WaitingRoomStatus.ofNotStarted(
          TimeUnit.MILLISECONDS.toSeconds(
              saleSnapshot.sale().definition().startsAt() - snapshot.nowMillis()));
    }
    if (ticket > snapshot.admittedCount()) {
      int position = ticket - snapshot.admittedCount();
      AdmissionPolicy.WaitingRoom settings = getSettings(saleSnapshot);
      return WaitingRoomStatus.ofWaiting(
          ticket,
          position,
          Math.ceilDiv(position, settings.perSecond()),
          getAdmissionState(saleSnapshot) == AdmissionState.OPEN
              ? Math.ceilDiv(
                  snapshot.countWavesAhead(position) * computeHeadStartMillis(saleSnapshot), 1000)
              : null);
    }
    long expiryMillis = snapshot.getPassExpiryMillis(ticket);
    return expiryMillis <= snapshot.nowMillis()
        ? WaitingRoomStatus.ofClosed(WaitingRoomStatus.Reason.EXPIRED)
        : WaitingRoomStatus.ofAdmitted(
            ticket, key.issuePass(shopperId, expiryMillis), expiryMillis);
  }

  private Future<WaitingRoomState> syncWithLog() {
    return sale.getSnapshot()
        .compose(
            saleSnapshot -> {
              long[] shopperHashes = pendingJoins.stream().mapToLong(Long::longValue).toArray();
              Arrays.stream(shopperHashes).forEach(pendingJoins::remove);
              AdmissionPolicy.WaitingRoom settings = getSettings(saleSnapshot);
              SaleObservation observation =
                  new SaleObservation(
                      getAdmissionState(saleSnapshot),
                      settings.perSecond(),
                      countServableShoppers(saleSnapshot.sale()),
                      saleSnapshot.getBuyerCount(),
                      computeHeadStartMillis(saleSnapshot));
              lastAdmissionState = observation.admissionState();
              return log.appendAndReadEntries(observation, settings.passSeconds(), shopperHashes);
            });
  }

  private static long computeHeadStartMillis(CachedSaleSnapshot saleSnapshot) {
    long remainingMillis =
        saleSnapshot.sale().definition().endsAt() - saleSnapshot.redisTimeMillis();
    return Math.clamp(
        remainingMillis / MIN_REMAINING_WAVES,
        0,
        TimeUnit.SECONDS.toMillis(getSettings(saleSnapshot).headStartSeconds()));
  }

  private static long countServableShoppers(SaleState sale) {
    long shopperCount = 0;
    for (var item : sale.definition().items().entrySet()) {
      long unitsPerShopper = Math.min(item.getValue().limitPerShopper(), MAX_UNITS_PER_ADMISSION);
      shopperCount +=
          Math.ceilDiv(sale.getStock(item.getKey()).getOrderableUnits(), unitsPerShopper);
    }
    return shopperCount;
  }

  private static AdmissionState getAdmissionState(CachedSaleSnapshot saleSnapshot) {
    return switch (saleSnapshot.getPhase(System.nanoTime())) {
      case SCHEDULED -> AdmissionState.NOT_STARTED;
      case PAUSED -> AdmissionState.PAUSED;
      case OPEN ->
          saleSnapshot.sale().hasOrderableUnits() ? AdmissionState.OPEN : AdmissionState.NO_STOCK;
      case ENDED, SETTLED -> AdmissionState.NO_STOCK;
    };
  }

  private static AdmissionPolicy.WaitingRoom getSettings(CachedSaleSnapshot saleSnapshot) {
    AdmissionPolicy.WaitingRoom settings =
        saleSnapshot.sale().definition().admission().waitingRoom();
    if (settings == null) {
      // An edit has just removed the waiting room.
      throw createNotConfiguredException(saleSnapshot.sale().definition().id());
    }
    return settings;
  }
}
