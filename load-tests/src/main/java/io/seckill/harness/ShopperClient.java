package io.seckill.harness;

import java.util.List;
import java.util.Map;

/** Public API operations as one authenticated shopper. */
public record ShopperClient(String id, ApiClient api) {
  /** Returns the request body of an order with one line. */
  public static Map<String, Object> buildOrderRequest(String sku, long quantity) {
    return Map.of("lines", List.of(Map.of("sku", sku, "quantity", quantity)));
  }

  public ApiResponse placeOrder(SaleClient sale, String idempotencyKey, Object body) {
    return api.withHeader("Idempotency-Key", idempotencyKey)
        .send("POST /api/sales/" + sale.id() + "/orders", body);
  }

  /** Orders the sale's first item, with a new key. */
  public ApiResponse placeOrder(SaleClient sale, long quantity) {
    return placeOrder(
        sale,
        OperatorClient.createUniqueId("key"),
        buildOrderRequest(sale.getFirstSku(), quantity));
  }

  /** Orders one unit, and returns the order's id. */
  public String buyOneUnit(SaleClient sale) {
    return placeOrder(sale, 1).requireSuccess().getField("id");
  }

  public ApiResponse joinQueue(SaleClient sale) {
    return api.send("POST /api/sales/" + sale.id() + "/queue");
  }

  public ApiResponse getQueueStatus(SaleClient sale) {
    return api.send("GET /api/sales/" + sale.id() + "/queue");
  }

  public ShopperClient withPass(String pass) {
    return new ShopperClient(id, api.withHeader("Admission-Pass", pass));
  }

  public ApiResponse cancelOrder(String orderId) {
    return api.send("POST /api/orders/" + orderId + "/cancel");
  }

  public ApiResponse getOrder(String orderId) {
    return api.send("GET /api/orders/" + orderId);
  }

  public String getOrderState(String orderId) {
    return getOrder(orderId).requireSuccess().getField("state");
  }
}
