package io.seckill.gateway.admin;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.shopper.ShopperIds;
import io.seckill.gateway.client.OrderServiceClient;
import io.seckill.gateway.sale.LiveSale;
import io.seckill.gateway.sale.SaleRegistry;
import io.seckill.gateway.waitingroom.WaitingRoomRegistry;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.sale.SaleIndexReader;
import io.seckill.redis.sale.SaleReader;
import io.seckill.runtime.client.ServiceClient;
import io.seckill.runtime.client.ServiceClientFactory;
import io.seckill.runtime.concurrent.Futures;
import jakarta.inject.Singleton;

/**
 * Erases a shopper's personal data from each live sale, and then from order-service's records.
 * Idempotent and blocking.
 */
@Singleton
final class ShopperErasureCoordinator {
  private final RedisClient redis;
  private final SaleIndexReader saleIndex;
  private final SaleRegistry saleRegistry;
  private final WaitingRoomRegistry waitingRooms;
  private final OrderServiceClient orderService;
  private final AofRewriteJob aofRewriteJob;

  ShopperErasureCoordinator(
      RedisClient redis,
      SaleIndexReader saleIndex,
      SaleRegistry saleRegistry,
      WaitingRoomRegistry waitingRooms,
      ServiceClientFactory clientFactory,
      AofRewriteJob aofRewriteJob) {
    this.redis = redis;
    this.saleIndex = saleIndex;
    this.saleRegistry = saleRegistry;
    this.waitingRooms = waitingRooms;
    this.orderService =
        clientFactory.createRestClient(
            OrderServiceClient.SERVICE_NAME, OrderServiceClient.class, ServiceClient.LONG_TIMEOUT);
    this.aofRewriteJob = aofRewriteJob;
  }

  void eraseShopper(String shopperId) {
    for (String saleId : Futures.await(saleIndex.readLiveSaleIds())) {
      waitingRooms.eraseShopper(Futures.await(saleRegistry.getSale(saleId)), shopperId);
      if (Futures.await(new SaleReader(redis, saleId).hasShopper(shopperId))) {
        eraseFromSale(saleId, shopperId);
      }
    }
    orderService.eraseShopper(shopperId);
    aofRewriteJob.requestRewrite();
  }

  /** Throws {@code UNAVAILABLE} for a sealed sale, whose keys are immutable until it is settled. */
  private void eraseFromSale(String saleId, String shopperId) {
    if (!(Futures.await(saleRegistry.getSale(saleId)) instanceof LiveSale sale)) {
      return;
    }
    SaleCommand command = new SaleCommand.EraseShopper(shopperId, ShopperIds.generateAlias());
    if (!(Futures.await(sale.submitCommandUnlessSealed(command)).throwIfRejected()
        instanceof CommandResult.Success)) {
      throw ErrorCode.UNAVAILABLE
          .withDetail("Sale " + saleId + " is being settled; repeat this afterwards")
          .toException();
    }
  }
}
