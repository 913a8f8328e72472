package io.seckill.inventory.sale;

import io.seckill.domain.sale.SalePhase;
import io.seckill.domain.sale.SaleState;

/** A sale's state, and its phase at the time of the read. */
public record ObservedSale(SaleState state, SalePhase phase) {}
