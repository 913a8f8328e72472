package io.seckill.engine.server;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.RedisCommand.Flag;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisVersion;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** The server management commands. */
final class ServerCommands {
  private final EngineServer server;

  ServerCommands(EngineServer server) {
    this.server = server;
  }

  void registerCommands(CommandTable table) {
    table.addCommand("info", -1, call -> InfoCommand.handleInfo(server, call));
    table.addCommand("time", 1, ServerCommands::handleTime).markFast();
    table
        .addAdminCommand("shutdown", -1, this::handleShutdown)
        .withFlags(Flag.NO_MULTI, Flag.ALLOW_BUSY);
    table.addCommand("role", 1, ServerCommands::handleRole).withFlags(Flag.NOSCRIPT, Flag.FAST);
    table.addCommand("wait", 3, ServerCommands::handleWait);
    table.addCommand("waitaof", 4, this::handleWaitAof).withFlags(Flag.NOSCRIPT);
    table
        .addCommand(
            "lolwut",
            -1,
            call -> call.out.writeVerbatimString("txt", "Redis ver. " + RedisVersion.NAME + "\n"))
        .withFlags(Flag.READONLY, Flag.FAST);
    table
        .addCommand("acl|whoami", 2, call -> call.out.writeBulk("default"))
        .withFlags(Flag.NOSCRIPT);
    table.addAdminCommand("acl|users", 2, call -> call.out.writeStringArray(List.of("default")));
    table.addAdminCommand("module|list", 2, call -> call.out.writeArrayHeader(0));
    // The latency monitor is always disabled; Redis then also returns empty replies.
    table.addAdminCommand("latency|latest", 2, call -> call.out.writeArrayHeader(0));
    table.addAdminCommand("latency|history", 3, call -> call.out.writeArrayHeader(0));
    table.addAdminCommand("latency|histogram", -2, call -> call.out.writeMapHeader(0));
    table.addAdminCommand("latency|reset", -2, call -> call.out.writeInteger(0));
    for (String name : List.of("cluster", "asking", "readonly", "readwrite")) {
      registerUnsupportedCommand(table, name, "This instance has cluster support disabled");
    }
    for (String name :
        List.of(
            "replicaof", "slaveof", "sync", "psync", "replconf", "failover", "migrate", "debug")) {
      registerUnsupportedCommand(
          table, name, name.toUpperCase(Locale.ROOT) + " is not supported by this engine");
    }
  }

  private static void registerUnsupportedCommand(CommandTable table, String name, String reason) {
    table.addAdminCommand(name, -1, call -> call.requireCondition(false, reason));
  }

  private static void handleTime(CommandCall call) {
    Instant now = Instant.now();
    call.out.writeBulkArray(
        List.of(ByteStrings.of(now.getEpochSecond()), ByteStrings.of(now.getNano() / 1000)));
  }

  private static void handleRole(CommandCall call) {
    call.out.writeArrayHeader(3);
    call.out.writeBulk("master");
    call.out.writeInteger(0);
    call.out.writeArrayHeader(0);
  }

  private static void handleWait(CommandCall call) {
    long requiredReplicaCount = call.parseLong(1);
    long timeoutMillis = call.parseTimeoutFromMillis(2);
    if (requiredReplicaCount <= 0 || !call.blockOnKeys(List.of(), "replica", timeoutMillis)) {
      call.out.writeInteger(0);
    }
  }

  private void handleWaitAof(CommandCall call) {
    boolean appendOnly = server.config.isEnabled("appendonly");
    long requiredLocalCount = call.parseLongBetween(1, 0, 1);
    long requiredReplicaCount = call.parseNonNegativeLong(2);
    long timeoutMillis = call.parseTimeoutFromMillis(3);
    call.requireCondition(
        requiredLocalCount == 0 || appendOnly,
        "WAITAOF cannot be used when numlocal is set but appendonly is disabled.");
    server.storage.requestSync();
    if (requiredReplicaCount == 0 || !call.blockOnKeys(List.of(), "replica", timeoutMillis)) {
      call.out.writeArrayHeader(2);
      call.out.writeFlag(appendOnly);
      call.out.writeInteger(0);
    }
  }

  private void handleShutdown(CommandCall call) {
    Set<String> options =
        call.getArgsFrom(1).stream().map(ByteStrings::toLowerCase).collect(Collectors.toSet());
    call.requireSyntax(
        Set.of("nosave", "save", "now", "force", "abort").containsAll(options)
            && !(options.contains("abort") && options.size() > 1)
            && !(options.contains("save") && options.contains("nosave")));
    call.requireCondition(!options.contains("abort"), "No shutdown in progress.");
    if (server.scripts.isRunning() && !options.contains("nosave")) {
      throw server.scripts.createBusyError();
    }
    boolean saved =
        options.contains("nosave") || server.storage.saveOnShutdown(options.contains("save"));
    call.requireCondition(
        saved || options.contains("force"), "Errors trying to SHUTDOWN. Check logs.");
    server.stopWithoutSaving();
  }
}
