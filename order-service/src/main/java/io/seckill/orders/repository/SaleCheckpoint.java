package io.seckill.orders.repository;

import io.seckill.domain.sale.Head;

/**
 * The last commit of a sale that Postgres has applied.
 *
 * @param forked whether a commit of this epoch arrived with a known sequence number but a different
 *     id
 */
public record SaleCheckpoint(Head head, boolean sealed, boolean forked) {
  public static final SaleCheckpoint NONE = new SaleCheckpoint(Head.NONE, false, false);

  public boolean hasEvents() {
    return head.sequence() > 0;
  }
}
