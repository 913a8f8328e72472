package io.seckill.orders.ranking;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.scheduler.Scheduled;
import io.seckill.domain.json.Json;
import io.seckill.domain.shopper.BestSeller;
import io.seckill.orders.config.OrderServiceConfig;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.redis.client.LuaScript;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.ShopperKeys;
import io.seckill.runtime.concurrent.Futures;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.redis.client.Command;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Ranks the SKUs by units sold today and over seven days. It aggregates the sold counts that
 * Postgres already maintains, so it adds no work per order and counts no unit twice.
 */
@Singleton
final class BestSellerRankingJob {
  private static final int RANKING_SIZE = 100;

  private static final LuaScript REPLACE_SCRIPT =
      LuaScript.of(
"""
redis.call('DEL', KEYS[1], KEYS[2])
for i = 1, #ARGV, 3 do
  redis.call('ZADD', KEYS[1], ARGV[i + 1], ARGV[i])
  redis.call('HSET', KEYS[2], ARGV[i], ARGV[i + 2])
end
return 1
""");

  private final RedisClient redis;
  private final Transactions transactions;
  private final BulkSql sql;
  private final OrderServiceConfig config;
  private final Clock clock;

  BestSellerRankingJob(
      RedisClient redis,
      Transactions transactions,
      BulkSql sql,
      OrderServiceConfig config,
      Clock clock) {
    this.redis = redis;
    this.transactions = transactions;
    this.sql = sql;
    this.config = config;
    this.clock = clock;
  }

  @Scheduled(identity = "best-seller-ranking", every = "2s", concurrentExecution = SKIP)
  @RunOnVirtualThread
  void updateRankings() {
    transactions.run(
        () -> {
          sql.acquireAdvisoryLock("best sellers");
          LocalDate today = LocalDate.ofInstant(clock.instant(), config.timeZone());
          aggregateSoldUnits(today);
          publishRanking(BestSeller.Period.TODAY, computeRanking(today));
          publishRanking(BestSeller.Period.WEEK, computeRanking(today.minusDays(6)));
        });
  }

  /** Adds the change of each item's sold count since the last run to its row for {@code today}. */
  private void aggregateSoldUnits(LocalDate today) {
    sql.update(
"""
with changed as (
  insert into daily_sold_checkpoint
  select id, sequence from sale where definition is not null
  except select sale, sequence from daily_sold_checkpoint
  on conflict (sale) do update set sequence = excluded.sequence
  returning sale)
insert into daily_sold (sale, sku, day, name, units)
select item.sale, item.sku, ?, offer.value ->> 'name', item.sold - aggregated.units
from changed
join sale on sale.id = changed.sale
cross join json_each(sale.definition -> 'items') offer
join item on item.sale = sale.id and item.sku = offer.key
cross join lateral (
  select coalesce(sum(units), 0) as units from daily_sold
  where daily_sold.sale = item.sale and daily_sold.sku = item.sku) aggregated
where item.sold <> aggregated.units
on conflict (sale, sku, day) do update
set units = daily_sold.units + excluded.units, updated_at = now()
""",
        today);
  }

  private List<BestSeller> computeRanking(LocalDate firstDay) {
    return sql.queryList(
"""
select sku, (array_agg(name order by updated_at desc))[1],
       (array_agg(sale order by updated_at desc))[1], sum(units)
from daily_sold where day >= ?
group by sku having sum(units) > 0 order by 4 desc, 1 desc limit ?
""",
        row -> new BestSeller(row.getString(1), row.getString(2), row.getString(3), row.getLong(4)),
        firstDay,
        RANKING_SIZE);
  }

  /**
   * Skips an unchanged ranking, so that the append-only file does not grow while the shop is idle.
   */
  private void publishRanking(BestSeller.Period period, List<BestSeller> ranking) {
    String detailsKey = ShopperKeys.bestSellerDetails(period);
    Set<String> storedJson =
        Set.copyOf(RedisClient.toStrings(Futures.await(redis.send(Command.HVALS, detailsKey))));
    if (!storedJson.equals(ranking.stream().map(Json::toText).collect(Collectors.toSet()))) {
      Futures.await(
          redis.runScript(
              REPLACE_SCRIPT,
              List.of(ShopperKeys.bestSellers(period), detailsKey),
              ranking.stream()
                  .<Object>flatMap(item -> Stream.of(item.sku(), item.units(), Json.toText(item)))
                  .toList()));
    }
  }
}
