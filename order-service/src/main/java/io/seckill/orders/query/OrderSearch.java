package io.seckill.orders.query;

import io.seckill.domain.error.Validation;
import io.seckill.domain.order.Order;
import io.seckill.domain.shopper.ShopperIds;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.orders.repository.OrderRepository;
import io.seckill.runtime.http.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Computes one page of an order search, sorted by sale start and then by placement, latest first.
 *
 * <p>An id is found through an index. Other text needs a scan, since a text index would slow
 * ingest. A page scans at most {@link #MAX_SCANNED_SEQUENCES}, so it may be short or empty and
 * still have a next page.
 */
final class OrderSearch {
  /** An empty field matches every order. */
  record Filter(String text, String saleId, String state) {}

  /**
   * The search resumes with the orders of {@code saleId} that were placed before {@code
   * beforeSequence}.
   */
  private record Position(String saleId, long beforeSequence) {}

  private static final Pattern CURSOR = Pattern.compile("(\\d{1,18})-([\\w.-]+)");
  private static final long INITIAL_RANGE_SIZE = 2_000;
  private static final long MAX_SCANNED_SEQUENCES = 200_000;

  private static final String ID_CONDITION =
"""
id = any(array(select id from sale_order where shopper = any(?::text[])
               union all select order_id from payment where id = ?
               union all select ?))
""";

  private static final String TEXT_CONDITION =
"""
strpos(lower(concat_ws(' ', id, shopper, array_to_string(skus, ' '), address ->> 'name',
                       address ->> 'city', address ->> 'postalCode')), lower(?)) > 0
""";

  private final BulkSql sql;
  private final OrderRepository orders;
  private final Filter filter;
  private final int pageSize;
  private final List<Order> matches = new ArrayList<>();
  private long scannedCount;

  OrderSearch(BulkSql sql, OrderRepository orders, Filter filter, int pageSize) {
    this.sql = sql;
    this.orders = orders;
    this.filter = filter;
    this.pageSize = pageSize;
  }

  Page<Order> findPage(@Nullable String cursor) {
    List<String> saleIds =
        sql.queryList(
            "select id from sale where ? in ('', id) order by (definition ->> 'startsAt')::bigint desc, id",
            row -> row.getString(1),
            filter.saleId());
    Position start = new Position("", Long.MAX_VALUE);
    if (cursor != null) {
      Matcher matcher = CURSOR.matcher(cursor);
      Validation.require(
          matcher.matches() && saleIds.contains(matcher.group(2)),
          "cursor",
          "must be the next value of a previous page");
      start = new Position(matcher.group(2), Long.parseLong(matcher.group(1)));
      saleIds = saleIds.subList(saleIds.indexOf(start.saleId()), saleIds.size());
    }
    Set<String> salesWithIdMatch = filter.text().isEmpty() ? Set.of() : findSalesWithIdMatch();
    for (String saleId : saleIds) {
      long beforeSequence = saleId.equals(start.saleId()) ? start.beforeSequence() : Long.MAX_VALUE;
      long lastUnscannedSequence = 0;
      if (salesWithIdMatch.isEmpty()) {
        lastUnscannedSequence = scanSale(saleId, beforeSequence);
      } else if (salesWithIdMatch.contains(saleId)) {
        // "|| ''" and "+ 0" keep Postgres from scanning the whole sale through its sequence index.
        addMatches(
            ID_CONDITION + "and sale || '' = ? and placed_sequence + 0 < ?",
            "placed_sequence + 0",
            listCandidateShopperIds(),
            filter.text(),
            filter.text(),
            saleId,
            beforeSequence);
      }
      if (matches.size() > pageSize) {
        return Page.of(matches, pageSize, order -> order.placedSequence() + "-" + order.saleId());
      }
      if (lastUnscannedSequence > 0) {
        return new Page<>(matches, lastUnscannedSequence + 1 + "-" + saleId);
      }
    }
    return new Page<>(matches, null);
  }

  private Set<String> findSalesWithIdMatch() {
    return Set.copyOf(
        sql.queryList(
            "select distinct sale from sale_order where " + ID_CONDITION,
            row -> row.getString(1),
            listCandidateShopperIds(),
            filter.text(),
            filter.text()));
  }

  /** Encodes the search text both as a minted id and as an id with an origin prefix. */
  private String[] listCandidateShopperIds() {
    String text = filter.text();
    int prefixLength = text.indexOf(':') + 1;
    return new String[] {
      ShopperIds.fromMintedId(text),
      text.substring(0, prefixLength) + ShopperIds.fromMintedId(text.substring(prefixLength))
    };
  }

  /** Returns the highest sequence number that was not scanned, or 0. */
  private long scanSale(String saleId, long beforeSequence) {
    long lastSequence =
        sql
            .queryList(
"""
select placed_sequence from sale_order where sale = ? and placed_sequence < ?
order by placed_sequence desc limit 1
""",
                row -> row.getLong(1),
                saleId,
                beforeSequence)
            .stream()
            .findFirst()
            .orElse(0L);
    for (long rangeSize = INITIAL_RANGE_SIZE;
        lastSequence > 0 && matches.size() <= pageSize && scannedCount < MAX_SCANNED_SEQUENCES;
        rangeSize *= 2) {
      long afterSequence =
          Math.max(0, lastSequence - Math.min(rangeSize, MAX_SCANNED_SEQUENCES - scannedCount));
      addMatches(
          "sale = ? and placed_sequence > ? and placed_sequence <= ? and (? = '' or "
              + TEXT_CONDITION
              + ")",
          "placed_sequence",
          saleId,
          afterSequence,
          lastSequence,
          filter.text(),
          filter.text());
      scannedCount += lastSequence - afterSequence;
      lastSequence = afterSequence;
    }
    return lastSequence;
  }

  private void addMatches(String condition, String sortExpression, Object... conditionArguments) {
    List<Object> arguments = new ArrayList<>(List.of(conditionArguments));
    arguments.addAll(List.of(filter.state(), pageSize + 1 - matches.size()));
    matches.addAll(
        orders.scanOrders(
            condition + " and ? in ('', state) order by " + sortExpression + " desc limit ?",
            arguments.toArray()));
  }
}
