package io.seckill.engine.server;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.config.ConfigOption;
import io.seckill.engine.keyspace.Keyspace;
import io.seckill.engine.protocol.GlobMatcher;
import io.seckill.engine.protocol.RedisCommandException;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Handles the {@code CONFIG} subcommands. */
final class ConfigCommands {
  private final EngineServer server;

  ConfigCommands(EngineServer server) {
    this.server = server;
  }

  void registerCommands(CommandTable table) {
    table.addAdminCommand("config|get", -3, this::handleGet);
    table.addAdminCommand("config|set", -4, this::handleSet);
    table.addAdminCommand("config|resetstat", 2, this::handleResetStat);
    table.addAdminCommand("config|rewrite", 2, this::handleRewrite);
  }

  private void handleGet(CommandCall call) {
    Map<String, String> matches = new LinkedHashMap<>();
    for (int i = 2; i < call.getArgCount(); i++) {
      String pattern = call.getLowerCase(i);
      String requestedName = call.getString(i);
      ConfigOption.getOptionsByName()
          .forEach(
              (name, option) -> {
                if (GlobMatcher.matches(pattern, name)) {
                  matches.put(
                      name.equals(pattern) ? requestedName : name,
                      server.config.getString(option.getName()));
                }
              });
    }
    call.out.writeMapHeader(matches.size());
    matches.forEach((name, value) -> call.out.writeMapKey(name).writeBulk(value));
  }

  private void handleSet(CommandCall call) {
    call.requireSyntax(call.getArgCount() % 2 == 0);
    Map<String, String> changes = new HashMap<>();
    for (int i = 2; i < call.getArgCount(); i += 2) {
      ConfigOption option = ConfigOption.getOptionsByName().get(call.getLowerCase(i));
      if (option == null) {
        throw RedisCommandException.of(
            "Unknown option or number of arguments for CONFIG SET - '" + call.getString(i) + "'");
      }
      String errorPrefix =
          "CONFIG SET failed (possibly related to argument '" + call.getString(i) + "') - ";
      call.requireCondition(
          option.mode() != ConfigOption.Mode.IMMUTABLE, errorPrefix + "can't set immutable config");
      call.requireCondition(
          !changes.containsKey(option.getName()), errorPrefix + "duplicate parameter");
      try {
        changes.put(option.getName(), server.config.validateValue(option, call.getString(i + 1)));
      } catch (IllegalArgumentException e) {
        throw RedisCommandException.of(errorPrefix + e.getMessage());
      }
    }
    call.requireCondition(
        !ClientSession.from(call).inExec || !changes.containsKey("appendonly"),
        "appendonly cannot be set inside a transaction");
    Map<String, String> previousValues =
        changes.keySet().stream().collect(Collectors.toMap(name -> name, server.config::getString));
    server.config.applyChanges(changes);
    try {
      server.storage.applyConfig();
    } catch (IOException e) {
      server.config.applyChanges(previousValues);
      throw RedisCommandException.of(
          "CONFIG SET failed (possibly related to argument 'appendonly') - " + e.getMessage());
    }
    server.memoryLimiter.evictKeysIfFull();
    call.out.writeOk();
  }

  private void handleResetStat(CommandCall call) {
    server.stats.reset();
    Keyspace keyspace = server.keyspace;
    keyspace.hitCount = 0;
    keyspace.missCount = 0;
    keyspace.expiredKeyCount = 0;
    keyspace.evictedKeyCount = 0;
    server.commandTable.streamWithSubcommands().forEach(RedisCommand::resetCounters);
    call.out.writeOk();
  }

  private void handleRewrite(CommandCall call) {
    call.requireCondition(
        !server.config.file.isEmpty(), "The server is running without a config file");
    throw RedisCommandException.of("CONFIG REWRITE is not supported: edit the configuration file");
  }
}
