package io.seckill.orders.ranking;

import static io.vertx.redis.client.Command.ZRANGE;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.shopper.BestSeller;
import io.seckill.orders.OrderServiceTestBase;
import io.seckill.orders.config.OrderServiceConfig;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.ShopperKeys;
import jakarta.inject.Inject;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class BestSellerRankingTest extends OrderServiceTestBase {
  @Inject OrderServiceConfig config;

  @Test
  void ranksTheWeekOverTodayAndTheSixPreviousDays() {
    List<String> skus =
        List.of(generateId("today"), generateId("six-days-ago"), generateId("seven-days-ago"));

    executeSql(
        """
        insert into daily_sold (sale, sku, day, name, units)
        select 'old', sku, ?::date - age, 'Shoe', 1000000
        from unnest(?::text[], array[0, 6, 7]) as sold (sku, age)
        """,
        LocalDate.now(config.timeZone()),
        skus.toArray(String[]::new));

    waitUntilAsserted(
        () ->
            assertThat(readRankedSkus(BestSeller.Period.WEEK))
                .contains(skus.get(0), skus.get(1))
                .doesNotContain(skus.get(2)));
    assertThat(readRankedSkus(BestSeller.Period.TODAY))
        .contains(skus.get(0))
        .doesNotContain(skus.get(1), skus.get(2));
  }

  private List<String> readRankedSkus(BestSeller.Period period) {
    return RedisClient.toStrings(sendToRedis(ZRANGE, ShopperKeys.bestSellers(period), 0, -1));
  }
}
