package io.seckill.engine.server;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.keyspace.KeyspaceDatabase;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisVersion;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collection;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Builds the reply to {@code INFO}. */
final class InfoCommand {
  private final EngineServer server;
  private final StringBuilder text = new StringBuilder();
  private final Set<String> requestedSections;

  private InfoCommand(EngineServer server, Set<String> requestedSections) {
    this.server = server;
    this.requestedSections = requestedSections;
  }

  static void handleInfo(EngineServer server, CommandCall call) {
    InfoCommand info =
        new InfoCommand(
            server,
            call.getArgCount() == 1
                ? Set.of("default")
                : call.getArgsFrom(1).stream()
                    .map(ByteStrings::toLowerCase)
                    .collect(Collectors.toSet()));
    info.appendSection("Server", info::appendServer);
    info.appendSection("Clients", info::appendClients);
    info.appendSection("Memory", info::appendMemory);
    info.appendSection("Persistence", () -> server.storage.reportInfoFields(info::appendField));
    info.appendSection("Stats", info::appendStats);
    info.appendSection("Replication", info::appendReplication);
    info.appendSection("CPU", info::appendCpu);
    info.appendSection("Modules", () -> {});
    info.appendSection("Commandstats", info::appendCommandStats);
    info.appendSection(
        "Errorstats",
        () ->
            server.stats.errorCounts.forEach(
                (code, count) -> info.appendField("errorstat_" + code, "count=" + count)));
    info.appendSection("Cluster", () -> info.appendField("cluster_enabled", 0));
    info.appendSection("Keyspace", info::appendKeyspace);
    call.out.writeVerbatimString("txt", info.text.toString());
  }

  private void appendSection(String title, Runnable body) {
    if (requestedSections.contains(title.toLowerCase(Locale.ROOT))
        || requestedSections.contains("all")
        || requestedSections.contains("everything")
        || (requestedSections.contains("default") && !title.equals("Commandstats"))) {
      text.append(text.isEmpty() ? "" : "\r\n").append("# ").append(title).append("\r\n");
      body.run();
    }
  }

  private void appendField(String name, Object value) {
    text.append(name).append(':').append(value).append("\r\n");
  }

  private void appendServer() {
    long uptimeSeconds = (server.keyspace.nowMillis - server.startedAtMillis) / 1000;
    appendField("redis_version", RedisVersion.NAME);
    appendField("server_name", "seckill");
    appendField("redis_mode", "standalone");
    appendField("os", System.getProperty("os.name") + " " + System.getProperty("os.arch"));
    appendField("arch_bits", 64);
    appendField("process_id", ProcessHandle.current().pid());
    appendField("run_id", server.runId);
    appendField("tcp_port", server.getPort());
    appendField("server_time_usec", server.keyspace.nowMillis * 1000);
    appendField("uptime_in_seconds", uptimeSeconds);
    appendField("uptime_in_days", uptimeSeconds / 86_400);
    appendField("hz", 10);
    appendField("config_file", server.config.file);
  }

  private void appendClients() {
    Collection<ClientSession> clients = server.clients.values();
    appendField("connected_clients", clients.size());
    appendField("maxclients", server.config.getString("maxclients"));
    appendField(
        "blocked_clients",
        clients.stream()
            .filter(client -> client.blockedCall != null || client.pausedCommand != null)
            .count());
    appendField(
        "tracking_clients", clients.stream().filter(client -> client.tracking != null).count());
    appendField("total_blocking_keys", server.blockedClients.getAwaitedKeys().size());
    appendField(
        "total_blocking_keys_on_nokey", server.blockedClients.countKeysAwaitedForAnyChange());
  }

  private void appendMemory() {
    Runtime runtime = Runtime.getRuntime();
    appendByteSize("used_memory", server.keyspace.getUsedBytes());
    appendByteSize("used_memory_rss", runtime.totalMemory());
    appendByteSize(
        "used_memory_peak", Math.max(server.stats.peakBytes, server.keyspace.getUsedBytes()));
    appendByteSize("maxmemory", server.config.maxMemoryBytes);
    appendField("maxmemory_policy", server.config.getString("maxmemory-policy"));
    appendField("number_of_cached_scripts", server.scripts.getCachedScriptCount());
    appendField("lazyfree_pending_objects", 0);
    appendField("mem_allocator", "jvm");
    appendByteSize("jvm_heap_used", runtime.totalMemory() - runtime.freeMemory());
    appendByteSize("jvm_heap_max", runtime.maxMemory());
    appendByteSize("jvm_data_limit", MemoryLimiter.MAX_DATA_BYTES);
  }

  private void appendByteSize(String name, long bytes) {
    int unitExponent = Math.min(4, (63 - Long.numberOfLeadingZeros(bytes | 1)) / 10);
    appendField(name, bytes);
    appendField(
        name + "_human",
        unitExponent == 0
            ? bytes + "B"
            : formatDecimal(bytes / Math.pow(1024, unitExponent)) + "BKMGT".charAt(unitExponent));
  }

  private static String formatDecimal(double value) {
    return String.format(Locale.ROOT, "%.2f", value);
  }

  private void appendStats() {
    ServerStats stats = server.stats;
    appendField("total_connections_received", stats.connectionCount);
    appendField("total_commands_processed", stats.commandCount);
    appendField("instantaneous_ops_per_sec", stats.commandsPerSecond);
    appendField("total_net_input_bytes", stats.bytesIn);
    appendField("total_net_output_bytes", stats.bytesOut);
    appendField("rejected_connections", stats.rejectedConnectionCount);
    appendField("expired_keys", server.keyspace.expiredKeyCount);
    appendField("evicted_keys", server.keyspace.evictedKeyCount);
    appendField("keyspace_hits", server.keyspace.hitCount);
    appendField("keyspace_misses", server.keyspace.missCount);
    appendField("pubsub_channels", server.pubSub.getSubscriptionCounts().get(0));
    appendField("pubsub_patterns", server.pubSub.getSubscriptionCounts().get(1));
    appendField("pubsubshard_channels", server.pubSub.getSubscriptionCounts().get(2));
    appendField("total_error_replies", stats.errorReplyCount);
    appendField("client_output_buffer_limit_disconnections", stats.outputLimitDisconnectCount);
  }

  private void appendReplication() {
    appendField("role", "master");
    appendField("connected_slaves", 0);
    appendField("master_replid", server.runId);
    appendField("master_repl_offset", 0);
  }

  /** The JVM reports only the sum of user and system time. */
  private void appendCpu() {
    long cpuMillis =
        ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toMillis();
    appendField("used_cpu_sys", "0.000000");
    appendField("used_cpu_user", BigDecimal.valueOf(cpuMillis, 3).setScale(6));
    appendField(
        "jvm_gc_millis",
        ManagementFactory.getGarbageCollectorMXBeans().stream()
            .mapToLong(gc -> gc.getCollectionTime())
            .sum());
  }

  private void appendCommandStats() {
    for (RedisCommand command : server.commandTable.streamWithSubcommands().toList()) {
      if (command.callCount + command.rejectedCount > 0) {
        appendField(
            "cmdstat_" + command.name,
            String.format(
                Locale.ROOT,
                "calls=%d,usec=%d,usec_per_call=%.2f,rejected_calls=%d,failed_calls=%d",
                command.callCount,
                command.totalNanos / 1000,
                command.totalNanos / 1000.0 / Math.max(1, command.callCount),
                command.rejectedCount,
                command.failedCount));
      }
    }
  }

  private void appendKeyspace() {
    for (KeyspaceDatabase db : server.keyspace.getDatabases()) {
      if (db.getTable().size() > 0) {
        appendField(
            "db" + db.getId(),
            "keys=" + db.getTable().size() + ",expires=" + db.getExpiringKeyCount() + ",avg_ttl=0");
      }
    }
  }
}
