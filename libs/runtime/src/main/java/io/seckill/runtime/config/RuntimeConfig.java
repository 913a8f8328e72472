package io.seckill.runtime.config;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.util.List;
import java.util.Optional;

/** The settings that all services share. */
@ConfigMapping(prefix = "seckill")
public interface RuntimeConfig {
  /** The first is sent to other services, and all are accepted. */
  List<String> serviceSecret();

  /** Overrides the system's resolvers for {@code dns:} service discovery. */
  Optional<String> dnsServers();

  @WithDefault("true")
  boolean waitForReplicas();

  @WithDefault("false")
  boolean logRequests();

  @WithDefault("127.0.0.1")
  String metricsHost();

  /** Without it, no metrics are served. */
  Optional<Integer> metricsPort();
}
