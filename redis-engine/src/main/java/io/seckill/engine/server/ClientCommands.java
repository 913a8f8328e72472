package io.seckill.engine.server;

import static java.util.Objects.requireNonNull;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.command.RedisCommand.Flag;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Handles the {@code CLIENT} subcommands. */
final class ClientCommands {
  private final EngineServer server;

  ClientCommands(EngineServer server) {
    this.server = server;
  }

  void registerCommands(CommandTable table) {
    table.beginGroup("connection");
    Map<String, RedisCommand.Handler> queryHandlers =
        Map.of(
            "id", call -> call.out.writeInteger(ClientSession.from(call).id),
            "getname",
                call ->
                    call.out.writeBulk(
                        ClientSession.from(call).name.isEmpty()
                            ? null
                            : ByteStrings.of(ClientSession.from(call).name)),
            "info",
                call ->
                    call.out.writeVerbatimString(
                        "txt", formatClientInfo(call, ClientSession.from(call))));
    queryHandlers.forEach(
        (name, handler) -> table.addCommand("client|" + name, 2, handler).withFlags(Flag.NOSCRIPT));
    table
        .addCommand(
            "client|setname",
            3,
            withOkReply(
                call ->
                    ClientSession.from(call).name =
                        ConnectionCommands.parseClientAttribute(call, 2, "Client names")))
        .withFlags(Flag.NOSCRIPT);
    table
        .addCommand("client|setinfo", 4, withOkReply(ClientCommands::handleSetInfo))
        .withFlags(Flag.NOSCRIPT);
    table
        .addCommand(
            "client|no-touch",
            3,
            withOkReply(
                call -> ClientSession.from(call).noTouch = call.parseChoice(2, "on", "off")))
        .withFlags(Flag.NOSCRIPT);
    table
        .addCommand("client|reply", 3, withOkReply(ClientCommands::handleReply))
        .withFlags(Flag.NOSCRIPT);
    table.addAdminCommand(
        "client|no-evict",
        3,
        withOkReply(call -> ClientSession.from(call).noEvict = call.parseChoice(2, "on", "off")));
    table.addAdminCommand("client|pause", -3, withOkReply(this::handlePause));
    table.addAdminCommand("client|unpause", 2, withOkReply(call -> server.clientPause.endPause()));
    table.addAdminCommand("client|list", -2, this::handleList);
    table.addAdminCommand("client|kill", -3, this::handleKill);
    table.addAdminCommand("client|unblock", -3, this::handleUnblock);
  }

  private static RedisCommand.Handler withOkReply(RedisCommand.Handler action) {
    return call -> {
      action.execute(call);
      call.out.writeOk();
    };
  }

  private static void handleSetInfo(CommandCall call) {
    ClientSession client = ClientSession.from(call);
    switch (call.getLowerCase(2)) {
      case "lib-name" ->
          client.libraryName = ConnectionCommands.parseClientAttribute(call, 3, call.getString(2));
      case "lib-ver" ->
          client.libraryVersion =
              ConnectionCommands.parseClientAttribute(call, 3, call.getString(2));
      default -> throw RedisCommandException.of("Unrecognized option '" + call.getString(2) + "'");
    }
  }

  private static void handleReply(CommandCall call) {
    ClientSession client = ClientSession.from(call);
    if (call.isArg(2, "skip")) {
      client.repliesToSkip = 2;
    } else {
      client.repliesOff = call.parseChoice(2, "off", "on");
      client.repliesToSkip = 0;
    }
  }

  private void handlePause(CommandCall call) {
    if (call.getArgCount() > 4) {
      throw call.createSubcommandError();
    }
    call.requireCondition(
        call.getArgCount() == 3 || call.isArg(3, "write") || call.isArg(3, "all"),
        "CLIENT PAUSE mode must be WRITE or ALL");
    server.clientPause.startPause(call.parseTimeoutFromMillis(2), !call.isArg(3, "write"));
  }

  private void handleUnblock(CommandCall call) {
    if (call.getArgCount() > 4) {
      throw call.createSubcommandError();
    }
    call.requireCondition(
        call.getArgCount() == 3 || call.isArg(3, "timeout") || call.isArg(3, "error"),
        "CLIENT UNBLOCK reason should be TIMEOUT or ERROR");
    ClientSession target = server.clients.get(call.parseLong(2));
    call.out.writeFlag(
        target != null && server.blockedClients.unblockClient(target, call.isArg(3, "error")));
  }

  private static Predicate<ClientSession> parseTypeFilter(CommandCall call, int index) {
    return switch (call.getLowerCase(index)) {
      case "normal" -> client -> !client.isSubscriber();
      case "pubsub" -> ClientSession::isSubscriber;
      case "master", "replica", "slave" -> client -> false;
      default ->
          throw RedisCommandException.of("Unknown client type '" + call.getString(index) + "'");
    };
  }

  private void handleList(CommandCall call) {
    Stream<ClientSession> clients = server.clients.values().stream();
    if (call.getArgCount() == 4 && call.isArg(2, "type")) {
      clients = clients.filter(parseTypeFilter(call, 3));
    } else if (call.getArgCount() > 2) {
      call.requireSyntax(call.getArgCount() > 3 && call.isArg(2, "id"));
      clients =
          IntStream.range(3, call.getArgCount())
              .mapToObj(index -> server.clients.get(call.parseLong(index, "Invalid client ID")))
              .filter(Objects::nonNull);
    }
    call.out.writeVerbatimString(
        "txt", clients.map(client -> formatClientInfo(call, client)).collect(Collectors.joining()));
  }

  private void handleKill(CommandCall call) {
    ClientSession caller = ClientSession.from(call);
    boolean legacySyntax = call.getArgCount() == 3;
    Predicate<ClientSession> filter =
        client -> !legacySyntax || client.getAddress().equals(call.getString(2));
    boolean skipCaller = !legacySyntax;
    for (int i = 2; !legacySyntax && i < call.getArgCount(); i += 2) {
      String value = call.getString(call.requireArg(i + 1));
      switch (call.getLowerCase(i)) {
        case "id" -> {
          long id = call.parseLongAtLeast(i + 1, 1, "client-id should be greater than 0");
          filter = filter.and(client -> client.id == id);
        }
        case "type" -> filter = filter.and(parseTypeFilter(call, i + 1));
        case "addr" -> filter = filter.and(client -> client.getAddress().equals(value));
        case "laddr" ->
            filter =
                filter.and(
                    client -> requireNonNull(client.connection).getLocalAddress().equals(value));
        case "user" ->
            call.requireCondition(value.equals("default"), "No such user '" + value + "'");
        case "skipme" -> skipCaller = call.parseChoice(i + 1, "yes", "no");
        default -> throw RedisCommandException.createSyntaxError();
      }
    }
    List<ClientSession> matches =
        server.clients.values().stream()
            .filter(skipCaller ? filter.and(client -> client.id != caller.id) : filter)
            .toList();
    for (ClientSession match : matches) {
      match.closing = true;
      if (match.id != caller.id) {
        server.removeClient(match);
        requireNonNull(match.connection).close();
      }
    }
    if (legacySyntax) {
      call.requireCondition(!matches.isEmpty(), "No such client");
      call.out.writeOk();
    } else {
      call.out.writeInteger(matches.size());
    }
  }

  private static String formatClientInfo(CommandCall call, ClientSession client) {
    ClientConnection connection = requireNonNull(client.connection);
    QueuedTransaction transaction = client.transaction;
    return String.format(
        Locale.ROOT,
        "id=%d addr=%s laddr=%s fd=%1$d name=%s age=%d idle=%d flags=%s db=%d sub=%d psub=%d ssub=%d multi=%d qbuf=%d qbuf-free=0 argv-mem=0 multi-mem=%d rbs=0 rbp=0 obl=0 oll=0 omem=%d tot-mem=%d events=r cmd=%s user=default redir=%d resp=%d lib-name=%s lib-ver=%s\n",
        client.id,
        client.getAddress(),
        connection.getLocalAddress(),
        client.name,
        (call.getNowMillis() - client.createdAtMillis) / 1000,
        client.id == ClientSession.from(call).id
            ? 0
            : (call.getNowMillis() - client.lastActiveAtMillis) / 1000,
        formatFlags(client),
        client.db.getId(),
        client.channels.size(),
        client.patterns.size(),
        client.shardChannels.size(),
        transaction == null ? -1 : transaction.commands.size(),
        connection.getUnreadBytes(),
        transaction == null ? 0 : transaction.sizeBytes,
        connection.getUnsentBytes(),
        connection.getUnreadBytes() + connection.getUnsentBytes(),
        client.lastCommand == null ? "NULL" : client.lastCommand.name,
        client.tracking == null ? -1 : client.tracking.redirectClientId,
        client.out.isResp3() ? 3 : 2,
        client.libraryName,
        client.libraryVersion);
  }

  private static String formatFlags(ClientSession client) {
    String flags =
        (client.monitoring ? "O" : "")
            + (client.isSubscriber() ? "P" : "")
            + (client.transaction != null ? "x" : "")
            + (client.blockedCall != null || client.pausedCommand != null ? "b" : "")
            + (client.tracking != null ? "t" : "")
            + (client.watchedKeyModified ? "d" : "")
            + (client.noEvict ? "e" : "")
            + (client.noTouch ? "T" : "");
    return flags.isEmpty() ? "N" : flags;
  }
}
