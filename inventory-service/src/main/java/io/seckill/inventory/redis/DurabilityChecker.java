package io.seckill.inventory.redis;

import io.quarkus.runtime.StartupEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.inventory.config.InventoryConfig;
import io.seckill.redis.topology.RedisInfo;
import io.seckill.redis.topology.RedisTopology;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Rejects a Redis whose settings can lose an acknowledged order or a sale's stock. Thread-safe; its
 * methods block.
 */
@Singleton
public final class DurabilityChecker {
  private static final Logger LOG = Logger.getLogger(DurabilityChecker.class);
  private static final List<String> SETTINGS =
      List.of("appendonly", "appendfsync", "no-appendfsync-on-rewrite", "maxmemory-policy");

  /** Enough keys to probe every node of a typical Redis Cluster. */
  private static final int PROBE_KEY_COUNT = 64;

  private final RedisTopology topology;
  private final boolean allowLossy;
  private final Set<String> acceptedRunIds = ConcurrentHashMap.newKeySet();

  @Inject
  DurabilityChecker(RedisTopology topology, InventoryConfig config) {
    this(topology, config.allowLossyStore());
  }

  public DurabilityChecker(RedisTopology topology, boolean allowLossy) {
    this.topology = topology;
    this.allowLossy = allowLossy;
  }

  /** Runs after the connection check, and before the scheduler starts at priority 0. */
  void checkSettingsAtStartup(@Observes @Priority(-1) StartupEvent event) {
    try {
      for (int probeIndex = 0; probeIndex < PROBE_KEY_COUNT; probeIndex++) {
        String key = "probe:" + probeIndex;
        String errorMessage = findConfigurationError(key, topology.getRunId(key));
        if (errorMessage != null) {
          throw new ConfigurationException(errorMessage);
        }
      }
    } catch (RejectionException e) {
      LOG.warn("Redis did not respond at startup; its settings will be checked before a commit");
    }
  }

  /**
   * Returns the server that holds {@code key}, or throws {@code UNAVAILABLE} if it is not durable.
   */
  public RedisTopology.ServerRun requireDurableServer(String key) {
    RedisTopology.ServerRun server = topology.getServerRun(key);
    String errorMessage = findConfigurationError(key, server.runId());
    if (errorMessage != null) {
      throw ErrorCode.UNAVAILABLE.withDetail(errorMessage).toException();
    }
    return server;
  }

  private @Nullable String findConfigurationError(String key, String runId) {
    if (allowLossy || acceptedRunIds.contains(runId)) {
      return null;
    }
    Map<String, String> config = topology.getConfig(key, SETTINGS);
    Map<String, String> fields = new HashMap<>(topology.getInfo(key, "persistence").fields());
    fields.putAll(topology.getInfo(key, "memory").fields());
    List<String> requiredSettings = listRequiredSettings(config, new RedisInfo(fields));
    if (!requiredSettings.isEmpty()) {
      return "This Redis could lose acknowledged orders. Set "
          + String.join(", ", requiredSettings)
          + " on it, or accept the risk with SECKILL_ALLOW_LOSSY_STORE=true";
    }
    if (acceptedRunIds.add(runId) && config.isEmpty()) {
      LOG.warn("Redis rejects CONFIG, so appendfsync is not verified; it must be set to always");
    }
    return null;
  }

  /**
   * Returns the settings to change. A setting that the server does not report is assumed to be
   * correct.
   */
  static List<String> listRequiredSettings(Map<String, String> config, RedisInfo info) {
    List<String> requiredSettings = new ArrayList<>();
    if ("no".equals(config.get("appendonly")) || info.getField("aof_enabled").equals("0")) {
      requiredSettings.add("appendonly yes");
    }
    if (!config.getOrDefault("appendfsync", "always").equals("always")) {
      requiredSettings.add("appendfsync always");
    }
    if ("yes".equals(config.get("no-appendfsync-on-rewrite"))) {
      requiredSettings.add("no-appendfsync-on-rewrite no");
    }
    String policy = config.getOrDefault("maxmemory-policy", info.getField("maxmemory_policy"));
    if (!policy.isEmpty() && !policy.equals("noeviction")) {
      requiredSettings.add("maxmemory-policy noeviction");
    }
    return requiredSettings;
  }
}
