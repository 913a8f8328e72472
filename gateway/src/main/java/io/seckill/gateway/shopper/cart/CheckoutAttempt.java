package io.seckill.gateway.shopper.cart;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Map;

/**
 * What one idempotency key orders from a cart. It is stored after a successful checkout, since a
 * retry finds the cart empty.
 */
record CheckoutAttempt(
    @JsonProperty("sale") String saleId,
    @JsonProperty("key") String idempotencyKey,
    @JsonProperty("units") Map<String, Long> unitsBySku) {}
