package io.seckill.orders;

import static io.vertx.redis.client.Command.LLEN;
import static io.vertx.redis.client.Command.SADD;
import static io.vertx.redis.client.Command.SREM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.sale.AuditReport;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.runtime.concurrent.Futures;
import io.seckill.runtime.http.BearerHeader;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Redis;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * Measures the packaged service on one large sale, with a cold JVM and a small heap. It runs only
 * by name, with {@code -Dorders=N}.
 */
class OrderVolumeBenchmark {
  private static final int ORDER_COUNT = Integer.getInteger("orders", 100_000);
  private static final int ORDERS_PER_COMMIT = 100;

  private final DataStoresResource stores = new DataStoresResource();
  private final Vertx vertx = Vertx.vertx();
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private Process service;
  private int port;

  @AfterEach
  void stopProcesses() {
    if (service != null) {
      service.destroyForcibly();
    }
    vertx.close();
    stores.stop();
  }

  @Test
  void measureIngestExportAndAudit() throws Exception {
    Map<String, String> config = stores.start();
    RedisClient redis =
        new RedisClient(Redis.createClient(vertx, config.get("quarkus.redis.hosts")));
    FakeSaleWriter sale = new FakeSaleWriter(redis, ORDER_COUNT, "EUR");
    Futures.await(redis.send(SREM, SaleKeys.LIVE_SALES, sale.id));
    for (int i = 1; i <= ORDER_COUNT; i++) {
      sale.placeHold(
          UUID.randomUUID().toString(),
          FakeSaleWriter.createAddress("Zoë Müller"),
          new Order.Line(FakeSaleWriter.SHOE, 1, FakeSaleWriter.PRICE));
      if (i % ORDERS_PER_COMMIT == 0 || i == ORDER_COUNT) {
        sale.commitEvents();
      }
    }
    startService(config);

    measureStep(
        "write",
        () -> {
          Futures.await(redis.send(SADD, SaleKeys.LIVE_SALES, sale.id));
          await()
              .pollInterval(Duration.ofMillis(20))
              .atMost(Duration.ofMinutes(10))
              .until(() -> Futures.await(redis.send(LLEN, sale.keys.outbox())).toLong() == 0);
        });
    String oldestOrderPage =
        sendGet(
            "/api/admin/orders?limit=1&cursor=100-" + sale.id,
            HttpResponse.BodyHandlers.ofString());
    measureSearch("", 50);
    measureSearch("q=" + Json.MAPPER.readTree(oldestOrderPage).at("/items/0/shopper").asText(), 1);
    measureSearch("state=refunded", 0);
    measureSearch("q=nobody", 0);
    measureStep(
        "export",
        () -> {
          try (Stream<String> rows =
              sendGet(
                  "/api/admin/sales/" + sale.id + "/orders.csv",
                  HttpResponse.BodyHandlers.ofLines())) {
            assertThat(rows.count()).isEqualTo(ORDER_COUNT + 1);
          }
        });
    measureStep(
        "audit",
        () -> {
          AuditReport audit =
              Json.read(
                  sendGet(
                      "/internal/sales/" + sale.id + "/audit",
                      HttpResponse.BodyHandlers.ofByteArray()),
                  AuditReport.class);
          assertThat(audit.differences()).isEmpty();
          assertThat(audit.postgresItems().getFirst().held()).isEqualTo(ORDER_COUNT);
        });
  }

  /** Requests pages, as the console does, until one is not empty or none remains. */
  private void measureSearch(String query, int expectedCount) throws IOException {
    long startNanos = System.nanoTime();
    String cursor = "";
    JsonNode page;
    do {
      page =
          Json.MAPPER.readTree(
              sendGet(
                  "/api/admin/orders?limit=50&" + query + cursor,
                  HttpResponse.BodyHandlers.ofString()));
      cursor = "&cursor=" + page.path("next").asText();
    } while (page.path("items").isEmpty() && page.hasNonNull("next"));
    System.out.printf("search ?%s: %d ms%n", query, (System.nanoTime() - startNanos) / 1_000_000);
    assertThat(page.get("items")).hasSize(expectedCount);
  }

  private void startService(Map<String, String> config) throws IOException {
    port = DataStoresResource.findFreePort();
    List<String> command =
        new ArrayList<>(
            List.of("-Xmx128m", "-XX:+ExitOnOutOfMemoryError", "-Dquarkus.http.port=" + port));
    config.forEach((name, value) -> command.add("-D" + name + "=" + value));
    Collections.addAll(command, "-jar", "target/quarkus-app/quarkus-run.jar");
    service = DataStoresResource.startJvm(new File("target/benchmark.log"), command);
    await()
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptions()
        .until(
            () -> sendGet("/q/health/ready", HttpResponse.BodyHandlers.ofString()).contains("UP"));
  }

  private <T> T sendGet(String path, HttpResponse.BodyHandler<T> handler) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
            .header("Authorization", BearerHeader.format(DataStoresResource.SERVICE_SECRET))
            .build();
    return http.sendAsync(request, handler).join().body();
  }

  private void measureStep(String name, Runnable step) {
    Duration cpuTimeBefore = service.info().totalCpuDuration().orElseThrow();
    long startNanos = System.nanoTime();
    step.run();
    double seconds = (System.nanoTime() - startNanos) / 1e9;
    System.out.printf(
        "%-6s %,d orders: %.1f s, %,.0f orders/s, %.1f s of the service's CPU%n",
        name,
        ORDER_COUNT,
        seconds,
        ORDER_COUNT / seconds,
        service.info().totalCpuDuration().orElseThrow().minus(cpuTimeBefore).toMillis() / 1e3);
  }
}
