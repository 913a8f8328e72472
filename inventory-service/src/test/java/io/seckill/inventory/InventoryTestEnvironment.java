package io.seckill.inventory;

import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import io.seckill.engine.Engine;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.io.FileUtils;

/** Starts Postgres, the engine and an {@link OrderServiceStub} once for all Quarkus tests. */
public final class InventoryTestEnvironment implements QuarkusTestResourceLifecycleManager {
  static final String SERVICE_SECRET = "test-secret";

  private final Path directory = Path.of("target", "stores-" + UUID.randomUUID()).toAbsolutePath();
  private EmbeddedPostgres postgres;
  private Engine engine;
  private OrderServiceStub orderService;

  @Override
  public Map<String, String> start() {
    try {
      postgres = EmbeddedPostgres.builder().setDataDirectory(directory.resolve("postgres")).start();
      engine =
          Engine.start(
              "--port",
              "0",
              "--dir",
              Files.createDirectories(directory.resolve("engine")).toString());
      orderService = new OrderServiceStub();
      return Map.of(
          "quarkus.http.test-port",
          "0",
          "quarkus.datasource.jdbc.url",
          "jdbc:postgresql://127.0.0.1:" + postgres.getPort() + "/postgres",
          "quarkus.datasource.username",
          "postgres",
          "quarkus.redis.hosts",
          "redis://127.0.0.1:" + engine.getPort(),
          "quarkus.log.category.\"io.zonky\".level",
          "WARN",
          "seckill.service-secret",
          SERVICE_SECRET,
          "seckill.order-service",
          orderService.getAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void inject(TestInjector injector) {
    injector.injectIntoFields(orderService, new TestInjector.MatchesType(OrderServiceStub.class));
  }

  @Override
  public void stop() {
    try {
      orderService.close();
      engine.close();
      postgres.close();
      FileUtils.deleteDirectory(directory.toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
