package io.seckill.baseline;

import io.vertx.core.Future;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;

/** One statement for each order, so the stock's row is never locked over a round trip. */
final class RowUpdateBaseline implements BaselineDesign {
  private static final String SCHEMA_SQL =
      """
      create table if not exists stock (sale text primary key, units bigint not null);
      create table if not exists bought (
        sale text, shopper text, units bigint check (units <= %d), primary key (sale, shopper));
      create table if not exists purchase (
        number bigserial primary key, sale text, shopper text, key text, quantity bigint,
        created_at timestamptz default now(), unique (sale, shopper, key))
      """
          .formatted(BaselineOrderRequest.LIMIT_PER_SHOPPER);

  private static final String ORDER_SQL =
      """
      with known as (select number from purchase where sale = $1 and shopper = $2 and key = $3),
      taken as (
        update stock set units = units - $4
        where sale = $1 and units >= $4 and not exists (select from known) returning 1),
      counted as (
        insert into bought select $1, $2, $4 from taken
        on conflict (sale, shopper) do update set units = bought.units + excluded.units),
      placed as (
        insert into purchase (sale, shopper, key, quantity) select $1, $2, $3, $4 from taken
        returning number)
      select number from known union all select number from placed
      """;

  private static final String CHECK_VIOLATION = "23514";

  private final Pool postgres;

  RowUpdateBaseline(Pool postgres) {
    this.postgres = postgres;
  }

  @Override
  public Future<?> openSale(String saleId, long unitCount) {
    return postgres
        .query(SCHEMA_SQL)
        .execute()
        .compose(
            created ->
                postgres
                    .preparedQuery("insert into stock values ($1, $2)")
                    .execute(Tuple.of(saleId, unitCount)));
  }

  @Override
  public Future<Long> placeOrder(BaselineOrderRequest request) {
    return postgres
        .preparedQuery(ORDER_SQL)
        .execute(
            Tuple.of(
                request.saleId(),
                request.shopperId(),
                request.idempotencyKey(),
                request.quantity()))
        .map(RowUpdateBaseline::readOrderNumber)
        .recover(
            failure ->
                failure instanceof PgException error && error.getSqlState().equals(CHECK_VIOLATION)
                    ? Future.succeededFuture(LIMIT_REACHED)
                    : Future.failedFuture(failure));
  }

  private static Long readOrderNumber(RowSet<Row> rows) {
    return rows.size() == 0 ? Long.valueOf(SOLD_OUT) : rows.iterator().next().getLong(0);
  }
}
