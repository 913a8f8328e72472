package io.seckill.engine.server;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.protocol.ArgumentQuoting;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code MONITOR}: streams each command to the monitoring clients. */
final class MonitorFeed {
  private final Set<ClientSession> clients = new LinkedHashSet<>();

  private final EngineServer server;

  MonitorFeed(EngineServer server) {
    this.server = server;
  }

  void registerCommands(CommandTable table) {
    table.addAdminCommand("monitor", 1, this::handleMonitor);
  }

  private void handleMonitor(CommandCall call) {
    ClientSession client = ClientSession.from(call);
    call.requireCondition(
        call.session.mayBlock(), "MONITOR isn't allowed for DENY BLOCKING client");
    if (clients.add(client)) {
      client.monitoring = true;
      call.out.writeOk();
    }
  }

  void removeClient(ClientSession client) {
    clients.remove(client);
    client.monitoring = false;
  }

  /** Skips {@code EXEC}, which is published after its queued commands. */
  void publishBeforeExecution(CommandCall call) {
    if (!clients.isEmpty() && !call.command.name.equals("exec")) {
      publishCommand(call);
    }
  }

  void publishCommand(CommandCall call) {
    if (clients.isEmpty() || call.command.hasFlag(RedisCommand.Flag.ADMIN)) {
      return;
    }
    Instant now = Instant.now();
    String line =
        String.format(
                Locale.ROOT,
                "%d.%06d [%d %s] ",
                now.getEpochSecond(),
                now.getNano() / 1000,
                call.db.getId(),
                ClientSession.from(call).getAddress())
            + getRedactedArgs(call)
                .map(ArgumentQuoting::quoteArgument)
                .collect(Collectors.joining(" "));
    clients.forEach(client -> server.sendPushMessage(client, out -> out.writeSimpleString(line)));
  }

  static Stream<String> getRedactedArgs(CommandCall call) {
    return IntStream.range(0, call.getArgCount())
        .mapToObj(index -> isSecret(call, index) ? "(redacted)" : call.getString(index));
  }

  private static boolean isSecret(CommandCall call, int index) {
    return switch (call.command.name) {
      case "auth" -> index > 0;
      case "hello" -> index > 2 && (call.isArg(index - 1, "auth") || call.isArg(index - 2, "auth"));
      case "config|set" ->
          index > 2
              && (call.isArg(index - 1, "requirepass") || call.isArg(index - 1, "masterauth"));
      default -> false;
    };
  }
}
