package io.seckill.gateway.sale;

import static java.util.Objects.requireNonNull;

import io.seckill.domain.command.CommandBatch;
import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderRequest;
import io.seckill.domain.order.OrderView;
import io.seckill.domain.sale.AdmissionPolicy;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.SaleStatus;
import io.seckill.gateway.cache.RefreshingCache;
import io.seckill.gateway.client.AsyncServiceClients;
import io.seckill.gateway.client.CommandBatcher;
import io.seckill.redis.sale.SaleReader;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A sale whose state is in Redis. */
public final class LiveSale implements SaleHandle {
  /** How long a snapshot may be used to reject orders, unless it is invalidated. */
  private static final Duration SNAPSHOT_TTL = Duration.ofMillis(500);

  private final String saleId;
  private final RefreshingCache<CachedSaleSnapshot> snapshotCache;
  private final SalePageCache pageCache;
  private final CommandBatcher inventoryServiceBatcher;
  private final CommandBatcher orderServiceBatcher;
  private final BooleanSupplier isSubscribed;

  /** {@code isSubscribed} is true while this gateway receives invalidation messages. */
  LiveSale(
      Vertx vertx, SaleReader reader, AsyncServiceClients clients, BooleanSupplier isSubscribed) {
    this.saleId = reader.getSaleId();
    this.isSubscribed = isSubscribed;
    this.snapshotCache =
        new RefreshingCache<>(
            vertx, SNAPSHOT_TTL, previous -> CachedSaleSnapshot.readSnapshot(reader, previous));
    this.pageCache = new SalePageCache(vertx, reader, clients.getInventoryService());
    this.inventoryServiceBatcher =
        new CommandBatcher(
            batch ->
                CommandBatcher.postBatch(clients.getInventoryService(), saleId, batch)
                    .map(this::invalidateSnapshotIfHeadChanged)
                    .onFailure(unknownOutcome -> snapshotCache.invalidate()));
    this.orderServiceBatcher =
        new CommandBatcher(
            batch -> CommandBatcher.postBatch(clients.getOrderService(), saleId, batch));
  }

  @Override
  public String getId() {
    return saleId;
  }

  @Override
  public Future<CacheableJson> getPage() {
    return snapshotCache.getValue().compose(pageCache::getPage);
  }

  @Override
  public Future<CommandResult> submitCommand(SaleCommand command) {
    return submitCommand(command, () -> false);
  }

  @Override
  public Future<CommandResult> submitCommand(SaleCommand command, BooleanSupplier isCancelled) {
    return inventoryServiceBatcher
        .submitCommand(command, isCancelled)
        .compose(
            result ->
                result instanceof CommandResult.SaleSealed
                    ? orderServiceBatcher.submitCommand(command)
                    : Future.succeededFuture(result));
  }

  public Future<CommandResult> submitCommandUnlessSealed(SaleCommand command) {
    return inventoryServiceBatcher.submitCommand(command);
  }

  @Override
  public Future<@Nullable Rejection> checkOrderLocally(
      String shopperId, OrderRequest request, @Nullable Rejection admissionRejection) {
    // Forwarding is always correct, so a snapshot that yields no rejection may be stale.
    if (getLastSnapshot().checkOrder(shopperId, request, admissionRejection, System.nanoTime())
        == null) {
      return Future.succeededFuture();
    }
    // A snapshot that missed a unit's return would reject the retry of the order that took it.
    return (isSubscribed.getAsBoolean() ? snapshotCache.getValue() : snapshotCache.reloadValue())
        .map(
            snapshot ->
                snapshot.checkOrder(shopperId, request, admissionRejection, System.nanoTime()))
        .otherwiseEmpty();
  }

  @Override
  public boolean isTestPaymentEnabled() {
    return getLastSnapshot().sale().definition().payment() == SaleDefinition.PaymentMode.TEST;
  }

  @Override
  public OrderView toOrderView(Order order) {
    return OrderView.of(order, getLastSnapshot().sale().definition().checkoutUrl());
  }

  /**
   * From the last snapshot. The rules for who is admitted cannot change after the sale has started.
   */
  public AdmissionPolicy getAdmissionPolicy() {
    return getLastSnapshot().sale().definition().admission();
  }

  public long getRedisTimeMillis() {
    return getLastSnapshot().getRedisTimeMillisAt(System.nanoTime());
  }

  public Future<CachedSaleSnapshot> getSnapshot() {
    return snapshotCache.getValue();
  }

  public Future<SaleState> getState() {
    return snapshotCache.getValue().map(CachedSaleSnapshot::sale);
  }

  /**
   * The definition can change until the sale starts, so a snapshot from before then must be within
   * its TTL.
   */
  Future<SaleHandle> ensureCurrentDefinition() {
    CachedSaleSnapshot snapshot = snapshotCache.getLastValue();
    return snapshot == null
            || snapshot.sale().status().stage().compareTo(SaleStatus.Stage.STARTED) < 0
        ? snapshotCache.getValue().map(this)
        : Future.succeededFuture(this);
  }

  void invalidateSnapshot() {
    snapshotCache.invalidate();
  }

  void invalidateProductDetails() {
    pageCache.invalidateProductDetails();
  }

  private CachedSaleSnapshot getLastSnapshot() {
    return requireNonNull(snapshotCache.getLastValue());
  }

  /** Runs before the batch's responses are sent, so that no later response contradicts them. */
  private CommandBatch.Result invalidateSnapshotIfHeadChanged(CommandBatch.Result batchResult) {
    CachedSaleSnapshot snapshot = snapshotCache.getLastValue();
    if (snapshot == null || !snapshot.sale().head().equals(batchResult.head())) {
      snapshotCache.invalidate();
      if (!batchResult.results().stream().allMatch(CommandResult.OrderResult.class::isInstance)) {
        // After one rejection, a current snapshot can probably reject the next requests locally.
        snapshotCache.reloadValue();
      }
    }
    return batchResult;
  }
}
