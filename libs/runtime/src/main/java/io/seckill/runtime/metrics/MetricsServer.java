package io.seckill.runtime.metrics;

import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.seckill.runtime.concurrent.Futures;
import io.seckill.runtime.config.RuntimeConfig;
import io.smallrye.health.SmallRyeHealthReporter;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/**
 * Serves Micrometer's global registry to Prometheus on a private port. Without that port, meters
 * record nothing. The Quarkus extension is not used, because it would time every request.
 */
@Singleton
final class MetricsServer {
  private static final String TEXT_FORMAT = "text/plain; version=0.0.4; charset=utf-8";

  /** Runs before the scheduler starts at priority 0, since a port in use fails the startup. */
  void startServer(
      @Observes @Priority(-1) StartupEvent event,
      Vertx vertx,
      SmallRyeHealthReporter health,
      RuntimeConfig config) {
    String host = config.metricsHost();
    Optional<Integer> port = config.metricsPort();
    if (port.isEmpty()) {
      return;
    }
    PrometheusMeterRegistry registry = createRegistry(health);
    Router router = Router.router(vertx);
    router
        .get("/q/metrics")
        // Some gauges query Redis.
        .blockingHandler(
            scrape ->
                scrape.response().putHeader("Content-Type", TEXT_FORMAT).end(registry.scrape()));
    try {
      Futures.await(vertx.createHttpServer().requestHandler(router).listen(port.get(), host));
    } catch (RuntimeException e) {
      throw new ConfigurationException(
          "Cannot listen on SECKILL_METRICS_HOST %s and SECKILL_METRICS_PORT %d: %s"
              .formatted(host, port.get(), e.getMessage()));
    }
  }

  private static PrometheusMeterRegistry createRegistry(SmallRyeHealthReporter health) {
    var registry =
        new PrometheusMeterRegistry(
            PrometheusConfig.DEFAULT, PrometheusRegistry.defaultRegistry, Clock.SYSTEM);
    Metrics.addRegistry(registry);
    List.of(
            new JvmMemoryMetrics(),
            new JvmGcMetrics(),
            new ProcessorMetrics(),
            new FileDescriptorMetrics(),
            new UptimeMetrics())
        .forEach(binder -> binder.bindTo(registry));
    Gauge.builder("seckill.ready", () -> health.getReadiness().isDown() ? 0 : 1)
        .description("Whether /q/health/ready passes")
        .register(registry);
    return registry;
  }
}
