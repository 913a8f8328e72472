package io.seckill.gateway.waitingroom;

import static java.util.Objects.requireNonNull;

import io.quarkus.runtime.Startup;
import io.quarkus.scheduler.Scheduled;
import io.seckill.domain.sale.AdmissionPolicy;
import io.seckill.gateway.sale.LiveSale;
import io.seckill.gateway.sale.SaleHandle;
import io.seckill.gateway.sale.SaleRegistry;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The waiting rooms of the live sales that have one. Thread-safe. */
@Startup
@Singleton
public final class WaitingRoomRegistry {
  /** Of the {@code joined} tickets, the first {@code admitted} have been admitted. */
  @Schema(name = "RoomsProgress")
  public record AdmissionProgress(int joined, int admitted) {}

  private final Map<String, WaitingRoom> roomsBySaleId = new ConcurrentHashMap<>();
  private final Vertx vertx;
  private final RedisClient redis;
  private final SaleRegistry sales;

  WaitingRoomRegistry(Vertx vertx, RedisClient redis, SaleRegistry sales) {
    this.vertx = vertx;
    this.redis = redis;
    this.sales = sales;
    sales.addChangeListener(
        sale -> {
          WaitingRoom room = findRoom(sale);
          if (room != null) {
            room.syncAdmissionState();
          }
        });
  }

  /** Whether the sale has no waiting room, or {@code pass} is valid for {@code shopperId}. */
  public boolean isAdmitted(LiveSale sale, String shopperId, @Nullable String pass) {
    WaitingRoom room = findRoom(sale);
    return room == null
        || (pass != null && room.getKey().isValidPass(shopperId, pass, sale.getRedisTimeMillis()));
  }

  /** Returns null if the sale has no waiting room. */
  public Future<@Nullable AdmissionProgress> getProgress(LiveSale sale) {
    WaitingRoom room = findRoom(sale);
    return room == null
        ? Future.succeededFuture()
        : room.getSnapshot()
            .map(
                snapshot ->
                    new AdmissionProgress(snapshot.ticketCount(), snapshot.admittedCount()));
  }

  /** Removes the shopper from the sale's waiting room, if it has one. Blocks. */
  public void eraseShopper(SaleHandle sale, String shopperId) {
    WaitingRoom room = sale instanceof LiveSale liveSale ? findRoom(liveSale) : null;
    if (room != null) {
      room.eraseShopper(shopperId);
    }
  }

  @Nullable WaitingRoom findRoom(LiveSale sale) {
    AdmissionPolicy admission = sale.getAdmissionPolicy();
    if (admission.waitingRoom() == null) {
      return null;
    }
    String seed = requireNonNull(admission.seed());
    WaitingRoom room = roomsBySaleId.get(sale.getId());
    return room != null && room.getKey().hasSeed(seed)
        ? room
        : roomsBySaleId.compute(
            sale.getId(),
            (saleId, existing) ->
                existing != null && existing.getKey().hasSeed(seed)
                    ? existing
                    : new WaitingRoom(vertx, redis, sale, seed));
  }

  @Scheduled(
      identity = "waiting-room-eviction",
      every = "10s",
      concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
  @RunOnVirtualThread
  void evictSettledSales() {
    Set<String> settledSaleIds = new HashSet<>(roomsBySaleId.keySet());
    if (!settledSaleIds.isEmpty()) {
      Futures.await(sales.listLiveSaleIds()).forEach(settledSaleIds::remove);
      settledSaleIds.forEach(roomsBySaleId::remove);
    }
  }
}
