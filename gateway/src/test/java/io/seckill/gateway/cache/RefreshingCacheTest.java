package io.seckill.gateway.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RefreshingCacheTest {
  private final Vertx vertx = Vertx.vertx();
  private final BlockingQueue<Promise<String>> loads = new LinkedBlockingQueue<>();

  @AfterEach
  void closeVertx() {
    Futures.await(vertx.close());
  }

  @Test
  void servesAValueWithinItsTtlWithoutLoading() throws Exception {
    RefreshingCache<String> cache = createCache(Duration.ofHours(1));
    cache.getValue();
    takeNextLoad().complete("one");
    assertThat(cache.getValue().result()).isEqualTo("one");
    assertThat(loads).isEmpty();
  }

  @Test
  void neverServesAnExpiredValueEvenIfTheLoadFails() throws Exception {
    RefreshingCache<String> cache = createCache(Duration.ZERO);
    cache.getValue();
    takeNextLoad().complete("one");
    Future<String> requested = cache.getValue();
    takeNextLoad().fail(ErrorCode.UNAVAILABLE.toRejection().toException());
    assertThatThrownBy(() -> Futures.await(requested)).isInstanceOf(RejectionException.class);
    assertThat(cache.getLastValue()).isEqualTo("one");
  }

  @Test
  void invalidatesTheResultOfALoadInProgress() throws Exception {
    RefreshingCache<String> cache = createCache(Duration.ofHours(1));
    cache.getValue();
    cache.invalidate();
    takeNextLoad().complete("stale");

    Future<String> requested = cache.getValue();
    takeNextLoad().complete("current");

    assertThat(Futures.await(requested)).isEqualTo("current");
  }

  @Test
  void sharesOneLoadAmongRequestsThatArriveDuringAnother() throws Exception {
    RefreshingCache<String> cache = createCache(Duration.ofHours(1));
    cache.getValue();

    List<Future<String>> requested = Stream.generate(cache::getValue).limit(1000).toList();
    takeNextLoad().complete("first");
    takeNextLoad().complete("second");

    assertThat(requested).extracting(Futures::await).containsOnly("second");
    assertThat(loads).isEmpty();
  }

  private RefreshingCache<String> createCache(Duration ttl) {
    return new RefreshingCache<>(vertx, ttl, previous -> Future.future(loads::add));
  }

  private Promise<String> takeNextLoad() throws InterruptedException {
    return loads.poll(30, TimeUnit.SECONDS);
  }
}
