package io.seckill.launcher.stack;

import io.seckill.launcher.datadir.StackDataDirectory;
import io.seckill.launcher.datadir.StackSecret;
import io.seckill.launcher.postgres.PostgresUrl;
import io.seckill.launcher.process.PortAllocator;
import io.seckill.launcher.process.ProcessSpec;
import io.seckill.launcher.redis.RedisAddress;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The address and environment of each replica of the three services. Thread-safe. */
final class ServiceInstances {
  static final String GATEWAY = "gateway";
  private static final String INVENTORY = "inventory-service";
  private static final String ORDERS = "order-service";
  static final List<String> NAMES = List.of(GATEWAY, INVENTORY, ORDERS);

  /**
   * These variables hold a store address or a secret, so only the services that need them get them.
   */
  private static final String RESTRICTED_VARIABLES =
      "SECKILL_(ADMIN_TOKEN|(PAYMENT|TOKEN|SERVICE)_SECRET|(REDIS|POSTGRES)_URL|KAFKA.*)";

  private static final String TLS_VARIABLES = "QUARKUS_(HTTP_SSL|HTTP_TLS|TLS)_.*";

  /** One instance of a service; {@code replica} starts at 1. */
  record Instance(String name, int replica, InetAddress address, int port) {
    /** Returns the instance's local URL. */
    String getUrl() {
      String host = address.isAnyLocalAddress() ? PortAllocator.LOOPBACK : address.getHostAddress();
      return "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
  }

  private final StackSettings settings;
  private final List<Instance> instances = new ArrayList<>();

  ServiceInstances(StackSettings settings, PortAllocator ports) throws IOException {
    this.settings = settings;
    InetAddress loopback = PortAllocator.getLoopbackAddress();
    for (String name : NAMES) {
      InetAddress address = name.equals(GATEWAY) ? settings.bindAddress() : loopback;
      for (int replica = 1; replica <= settings.replicaCount(); replica++) {
        int requestedPort = instances.isEmpty() ? settings.port() : 0;
        instances.add(
            new Instance(name, replica, address, ports.reservePort(address, requestedPort)));
      }
    }
  }

  List<Instance> getInstances() {
    return instances;
  }

  String getUrl() {
    return instances.getFirst().getUrl();
  }

  ProcessSpec createProcessSpec(Instance instance, RedisAddress redis, PostgresUrl database)
      throws IOException {
    StackDataDirectory dataDirectory = settings.dataDirectory();
    boolean isGateway = instance.name().equals(GATEWAY);
    Map<String, String> environment = ProcessSpec.getBaseEnvironment();
    inheritVariables(
        "(?!" + RESTRICTED_VARIABLES + "$)(SECKILL|QUARKUS_(LOG|REDIS|TLS_REDIS))_.*", environment);
    environment.putAll(settings.variables());
    environment.put("QUARKUS_HTTP_HOST", instance.address().getHostAddress());
    environment.put("QUARKUS_HTTP_PORT", String.valueOf(instance.port()));
    environment.computeIfPresent(
        "SECKILL_METRICS_PORT", (name, firstPort) -> getMetricsPort(firstPort, instance));
    environment.putAll(redis.toEnvironment());
    environment.put(
        StackSecret.SERVICE_SECRET.getVariableName(),
        dataDirectory.getOrCreateSecret(StackSecret.SERVICE_SECRET));
    if (!instance.name().equals(ORDERS)) {
      environment.put("SECKILL_ORDER_SERVICE", joinAddresses(ORDERS));
    } else if (settings.externalStores().kafka() != null) {
      inheritVariables("SECKILL_KAFKA_.*", environment);
      environment.put("SECKILL_KAFKA", settings.externalStores().kafka());
    }
    if (isGateway) {
      addGatewaySettings(instance, environment);
    } else {
      environment.put("QUARKUS_DATASOURCE_JDBC_URL", database.toJdbcUrl());
      environment.put("QUARKUS_DATASOURCE_USERNAME", database.user());
      environment.put("QUARKUS_DATASOURCE_PASSWORD", escapeExpressions(database.password()));
    }
    String suffix = instance.replica() == 1 ? "" : "-" + instance.replica();
    return new ProcessSpec(
        instance.name(),
        instance.port(),
        JvmCommands.buildServiceCommand(instance.name()),
        environment,
        // The gateway keeps the user's working directory, so that relative certificate paths
        // resolve.
        isGateway ? Path.of("").toAbsolutePath() : dataDirectory.root(),
        dataDirectory.createSubdirectory("logs").resolve(instance.name() + suffix + ".log"),
        "TERM");
  }

  private void addGatewaySettings(Instance instance, Map<String, String> environment)
      throws IOException {
    inheritVariables(TLS_VARIABLES, environment);
    inheritVariables("QUARKUS_MAILER_.*", environment);
    if (instance.replica() > 1) {
      environment.put(
          "QUARKUS_HTTP_SSL_PORT", "0"); // Only the first replica uses the configured port.
    }
    environment.put("SECKILL_INVENTORY_SERVICE", joinAddresses(INVENTORY));
    environment.put("SECKILL_PUBLIC_URL", Objects.toString(settings.publicUrl(), getUrl()));
    for (StackSecret secret :
        List.of(StackSecret.ADMIN_TOKEN, StackSecret.TOKEN_SECRET, StackSecret.PAYMENT_SECRET)) {
      environment.put(secret.getVariableName(), settings.dataDirectory().getOrCreateSecret(secret));
    }
  }

  /**
   * Instances use consecutive ports. An invalid {@code firstPort} is passed on for the service to
   * reject.
   */
  private String getMetricsPort(String firstPort, Instance instance) {
    return firstPort.matches("[1-9]\\d{0,4}")
        ? String.valueOf(Integer.parseInt(firstPort) + instances.indexOf(instance))
        : firstPort;
  }

  private String joinAddresses(String name) {
    return instances.stream()
        .filter(instance -> instance.name().equals(name))
        .map(instance -> PortAllocator.LOOPBACK + ":" + instance.port())
        .collect(Collectors.joining(","));
  }

  private static void inheritVariables(String namePattern, Map<String, String> environment) {
    System.getenv().entrySet().stream()
        .filter(variable -> variable.getKey().matches(namePattern))
        .forEach(variable -> environment.put(variable.getKey(), variable.getValue()));
  }

  /** Quarkus would expand {@code ${…}} in a setting. */
  private static String escapeExpressions(String value) {
    return value.replace("${", "\\${");
  }
}
