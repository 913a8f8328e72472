package io.seckill.inventory.processor;

import io.seckill.domain.command.SaleCommand.ChangeLifecycle;
import io.seckill.domain.command.SaleCommand.LifecycleAction;
import io.seckill.domain.command.SaleCommand.Prewarm;
import io.seckill.domain.event.SaleCommit;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.SaleState;
import io.seckill.engine.Engine;
import io.seckill.inventory.decision.SaleSimulator;
import io.seckill.inventory.redis.DurabilityChecker;
import io.seckill.redis.client.LuaScript;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.redis.sale.SaleReader;
import io.seckill.redis.topology.RedisTopology;
import io.seckill.redis.topology.SentinelClient;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Response;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;

/** A real engine with one sale, for any number of batch processors. */
final class BatchProcessorFixture implements AutoCloseable {
  static final SaleKeys KEYS = new SaleKeys("noon");

  final Vertx vertx = Vertx.vertx();
  final InMemoryRecoverySource recoverySource = new InMemoryRecoverySource();
  final RedisClient redis;
  boolean allowLossy;
  long maxBacklog = Long.MAX_VALUE;

  private final Path directory;
  private Engine engine;

  BatchProcessorFixture(Path directory) throws Exception {
    this.directory = directory;
    engine = startEngine(0);
    redis =
        new RedisClient(
            Redis.createClient(
                vertx,
                new RedisOptions().setConnectionString("redis://127.0.0.1:" + engine.getPort())));
  }

  /** Returns a processor with its own lock token, as a separate instance would have. */
  BatchProcessor createProcessor(String address, Duration leaseTtl, LuaScript script) {
    SaleLock lock = new SaleLock(redis, KEYS, address, leaseTtl);
    return createProcessor(lock, new FencedCommit(redis, KEYS, lock, script));
  }

  BatchProcessor createProcessor(String address) {
    return createProcessor(address, Duration.ofMinutes(1), FencedCommit.SCRIPT);
  }

  BatchProcessor createProcessor(SaleLock lock, FencedCommit commit) {
    RedisTopology topology =
        new RedisTopology(vertx, redis, new SentinelClient(), /* waitForReplicas= */ true);
    ProcessorContext context =
        new ProcessorContext(
            redis,
            new DurabilityChecker(topology, allowLossy),
            recoverySource,
            Clock.systemUTC(),
            maxBacklog);
    return new BatchProcessor(context, KEYS, lock, commit);
  }

  void openSale(BatchProcessor processor, SaleDefinition.PaymentMode payment, long units) {
    long nowMillis = System.currentTimeMillis();
    SaleDefinition definition =
        SaleSimulator.createDefinition(
            KEYS.saleId(), payment, 3, nowMillis - 1000, nowMillis + 3_600_000);
    processor.processBatch(
        List.of(
            new Prewarm(definition, Map.of("A", units, "B", units), 0),
            new ChangeLifecycle(LifecycleAction.ARM, null)));
    recoverySource.prewarmed = true;
  }

  /** Applies the outbox to {@link #recoverySource}, as order-service would. */
  List<SaleEvent> drainOutbox() {
    List<SaleCommit> commits =
        sendCommand(Command.LRANGE, KEYS.outbox(), 0, -1).stream()
            .map(json -> RedisClient.parseJson(json, SaleCommit.class))
            .toList();
    sendCommand(Command.LTRIM, KEYS.outbox(), commits.size(), -1);
    commits.forEach(recoverySource::applyCommit);
    return commits.stream().flatMap(commit -> commit.events().stream()).toList();
  }

  SaleState readSale() {
    return Futures.await(new SaleReader(redis, KEYS.saleId()).readSnapshot(null)).sale();
  }

  Response sendCommand(Command command, Object... arguments) {
    return Futures.await(redis.send(command, arguments));
  }

  /** Stops the engine, runs {@code whileStopped}, and starts it on the same port. */
  void restartEngine(Callable<?> whileStopped) throws Exception {
    int port = engine.getPort();
    engine.close();
    whileStopped.call();
    engine = startEngine(port);
    Awaitility.await().ignoreExceptions().until(() -> sendCommand(Command.PING) != null);
  }

  @Override
  public void close() {
    Futures.await(vertx.close());
    engine.close();
  }

  private Engine startEngine(int port) throws Exception {
    return Engine.start("--port", String.valueOf(port), "--dir", directory.toString());
  }
}
