package io.seckill.gateway;

import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import io.seckill.engine.Engine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Starts the engine and the two fake services, once for all Quarkus tests of the gateway. */
@SuppressWarnings("NullAway.Init") // Quarkus calls start() first.
public final class GatewayTestEnvironment implements QuarkusTestResourceLifecycleManager {
  private Engine engine;
  private FakeBackendService inventoryService;
  private FakeBackendService orderService;

  @Override
  public Map<String, String> start() {
    try {
      Path dataDirectory = Files.createTempDirectory(Path.of("target"), "engine");
      engine = Engine.start("--port", "0", "--dir", dataDirectory.toString());
      inventoryService = new FakeBackendService();
      orderService = new FakeBackendService();
    } catch (Exception e) {
      throw new IllegalStateException("Failed to start the engine or a fake service", e);
    }
    return Map.of(
        "quarkus.redis.hosts", "redis://127.0.0.1:" + engine.getPort(),
        "seckill.inventory-service", inventoryService.getAddress(),
        "seckill.order-service", orderService.getAddress());
  }

  @Override
  public void inject(Object testInstance) {
    if (testInstance instanceof GatewayTestBase test) {
      test.inventoryService = inventoryService;
      test.orderService = orderService;
    }
  }

  @Override
  public void stop() {
    orderService.close();
    inventoryService.close();
    engine.close();
  }
}
