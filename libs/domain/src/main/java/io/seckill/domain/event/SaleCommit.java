package io.seckill.domain.event;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.Stock;
import java.util.List;
import java.util.Map;

/**
 * An entry of a sale's outbox: the changes of one fenced commit. Its events have consecutive
 * sequence numbers, ending with that of {@code head}.
 *
 * @param previousHead the head that this commit replaced
 * @param committedAt the Redis server time, in epoch milliseconds
 * @param stock the new counts of each item that changed
 */
public record SaleCommit(
    @JsonProperty("sale") String saleId,
    Head head,
    @JsonProperty("previous") Head previousHead,
    @JsonProperty("at") long committedAt,
    Map<String, Stock> stock,
    List<SaleEvent> events) {}
