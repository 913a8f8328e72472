package io.seckill.orders.feed;

import static io.vertx.redis.client.Command.LRANGE;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.shopper.FeedEntry;
import io.seckill.orders.OrderServiceTestBase;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.ShopperKeys;
import io.seckill.runtime.concurrent.Futures;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class FeedWriterTest extends OrderServiceTestBase {
  @Inject FeedWriter feedWriter;

  @Test
  void keepsTheNewest100EntriesWithoutDuplicates() {
    String shopperId = generateId("ann");
    for (int i : IntStream.concat(IntStream.rangeClosed(1, 105), IntStream.of(100)).toArray()) {
      FeedEntry entry =
          new FeedEntry(
              "entry-" + i,
              FeedEntry.Type.TURN,
              Instant.now(),
              "sale",
              "Sale",
              Instant.EPOCH,
              null,
              null,
              null);
      Futures.await(feedWriter.pushEntry(shopperId, entry));
    }

    assertThat(
            sendToRedis(LRANGE, new ShopperKeys(shopperId).feed(), 0, -1).stream()
                .map(json -> RedisClient.parseJson(json, FeedEntry.class).id()))
        .containsExactlyElementsOf(
            IntStream.range(0, 100).mapToObj(i -> "entry-" + (105 - i)).toList());
  }
}
