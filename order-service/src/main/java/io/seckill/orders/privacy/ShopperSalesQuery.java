package io.seckill.orders.privacy;

import io.seckill.orders.jdbc.BulkSql;
import jakarta.inject.Singleton;
import java.util.List;

/** Finds the sales in which a shopper has an order, a waitlist entry or an unapplied event. */
@Singleton
final class ShopperSalesQuery {
  private final BulkSql sql;

  ShopperSalesQuery(BulkSql sql) {
    this.sql = sql;
  }

  List<String> findSaleIds(String shopperId) {
    return sql.queryList(
"""
select sale from sale_order where shopper = ?
union select sale from waitlist_entry where shopper = ?
union select sale from dead_letter where position(? in body) > 0
""",
        row -> row.getString(1),
        shopperId,
        shopperId,
        DeadLetterAnonymizer.encodeShopperField(shopperId));
  }
}
