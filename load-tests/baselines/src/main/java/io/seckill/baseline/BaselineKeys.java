package io.seckill.baseline;

import io.seckill.domain.event.SaleCommit;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.json.Json;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.SaleStatus;
import io.seckill.domain.sale.Stock;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import java.util.List;
import java.util.Map;

/** A sale's keys in Redis, for the two designs that queue their orders for order-service. */
record BaselineKeys(
    String stock, String purchasedUnits, String idempotencyKeys, String sequence, String outbox) {
  static BaselineKeys of(String saleId) {
    return new BaselineKeys(
        saleId + ":stock",
        saleId + ":bought",
        saleId + ":replays",
        saleId + ":sequence",
        new SaleKeys(saleId).outbox());
  }

  /** Sets the stock, and queues the first commit, which announces the sale to order-service. */
  static Future<?> initializeSale(RedisClient redis, String saleId, long unitCount) {
    long nowMillis = System.currentTimeMillis();
    var items =
        Map.of(
            BaselineOrderRequest.SKU,
            new SaleDefinition.Item(
                "Trail shoe", BaselineOrderRequest.PRICE, BaselineOrderRequest.LIMIT_PER_SHOPPER));
    var definition =
        new SaleDefinition(
            saleId,
            saleId,
            BaselineOrderRequest.CURRENCY,
            nowMillis,
            nowMillis + 3_600_000,
            SaleDefinition.PaymentMode.NONE,
            0,
            0,
            false,
            null,
            items);
    var firstCommit =
        new SaleCommit(
            saleId,
            new Head(1, 1, "c"),
            Head.NONE,
            nowMillis,
            Map.of(BaselineOrderRequest.SKU, Stock.NONE.addUnits(unitCount)),
            List.of(
                new SaleEvent.SaleChanged(
                    SaleEvent.Transition.WARMED, definition, SaleStatus.NEW)));
    BaselineKeys saleKeys = of(saleId);
    return redis.sendPipeline(
        List.of(
            RedisClient.buildRequest(
                Command.MSET, saleKeys.stock(), unitCount, saleKeys.sequence(), 1),
            RedisClient.buildRequest(Command.RPUSH, saleKeys.outbox(), Json.toBytes(firstCommit)),
            RedisClient.buildRequest(Command.SADD, SaleKeys.LIVE_SALES, saleId)));
  }

  /**
   * Returns an outbox entry as a format string. Its arguments are the previous order number, then
   * the new one four times.
   */
  static String buildOutboxTemplate(BaselineOrderRequest request) {
    long nowMillis = System.currentTimeMillis();
    return "{\"previous\":{\"epoch\":1,\"sequence\":%d,\"commit\":\"c\"},"
        + "\"head\":{\"epoch\":1,\"sequence\":%d,\"commit\":\"c\"},"
        + "\"sale\":\""
        + request.saleId()
        + "\",\"at\":"
        + nowMillis
        + ",\"stock\":{},\"events\":[{\"type\":\"order\",\"order\":{\"id\":\"ord_"
        + request.saleId()
        + "_1_%d\",\"placed\":%d,\"version\":%d,\"sale\":\""
        + request.saleId()
        + "\",\"shopper\":"
        + toEscapedJsonString(request.shopperId())
        + ",\"key\":"
        + toEscapedJsonString(request.idempotencyKey())
        + ",\"lines\":[{\"sku\":\""
        + BaselineOrderRequest.SKU
        + "\",\"quantity\":"
        + request.quantity()
        + ",\"unitPrice\":"
        + BaselineOrderRequest.PRICE
        + "}],\"currency\":\""
        + BaselineOrderRequest.CURRENCY
        + "\",\"createdAt\":"
        + nowMillis
        + ",\"state\":\"confirmed\",\"claim\":\"sold\"}}]}";
  }

  private static String toEscapedJsonString(String text) {
    return Json.toText(text).replace("%", "%%");
  }
}
