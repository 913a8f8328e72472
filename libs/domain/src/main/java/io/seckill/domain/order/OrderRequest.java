package io.seckill.domain.order;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The requested units by SKU, in request order, and the id of the shipping address. */
public record OrderRequest(Map<String, Long> units, @Nullable String addressId) {}
