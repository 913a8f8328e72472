package io.seckill.engine.server;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.RedisCommand;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** {@code SLOWLOG}: the latest commands that exceeded {@code slowlog-log-slower-than}. */
final class SlowLog {
  private static final int MAX_ARGS = 32;
  private static final int MAX_ARG_BYTES = 128;

  private record Entry(
      long id,
      long epochSeconds,
      long durationMicros,
      List<String> args,
      String address,
      String name) {}

  private final Deque<Entry> entries = new ArrayDeque<>();
  private long nextId;

  void registerCommands(CommandTable table) {
    table.addCommand("slowlog|get", -2, this::handleGet).withFlags(RedisCommand.Flag.ADMIN);
    table
        .addCommand("slowlog|len", 2, call -> call.out.writeInteger(entries.size()))
        .withFlags(RedisCommand.Flag.ADMIN);
    table.addCommand("slowlog|reset", 2, this::handleReset).withFlags(RedisCommand.Flag.ADMIN);
  }

  void addEntry(CommandCall call, long durationMicros) {
    ClientSession client = ClientSession.from(call);
    if (call.command.name.equals("exec")) {
      return;
    }

    List<String> args =
        new ArrayList<>(
            MonitorFeed.getRedactedArgs(call).limit(MAX_ARGS).map(SlowLog::truncateArg).toList());
    if (call.getArgCount() > MAX_ARGS) {
      args.set(MAX_ARGS - 1, "... (" + (call.getArgCount() - MAX_ARGS + 1) + " more arguments)");
    }
    entries.addFirst(
        new Entry(
            nextId++,
            call.getNowMillis() / 1000,
            durationMicros,
            args,
            client.getAddress(),
            client.name));
    while (entries.size() > call.context.getConfig().getLong("slowlog-max-len")) {
      entries.removeLast();
    }
  }

  private static String truncateArg(String arg) {
    int excessBytes = arg.length() - MAX_ARG_BYTES;
    return excessBytes <= 0
        ? arg
        : arg.substring(0, MAX_ARG_BYTES) + "... (" + excessBytes + " more bytes)";
  }

  private void handleReset(CommandCall call) {
    entries.clear();
    call.out.writeOk();
  }

  private void handleGet(CommandCall call) {
    if (call.getArgCount() > 3) {
      throw call.createSubcommandError();
    }
    long requestedCount =
        call.getArgCount() == 2
            ? 10
            : call.parseLongAtLeast(2, -1, "count should be greater than or equal to -1");
    List<Entry> selectedEntries =
        entries.stream().limit(requestedCount < 0 ? entries.size() : requestedCount).toList();
    call.out.writeArrayHeader(selectedEntries.size());
    for (Entry entry : selectedEntries) {
      call.out.writeArrayHeader(6);
      call.out.writeInteger(entry.id);
      call.out.writeInteger(entry.epochSeconds);
      call.out.writeInteger(entry.durationMicros);
      call.out.writeStringArray(entry.args);
      call.out.writeBulk(entry.address);
      call.out.writeBulk(entry.name);
    }
  }
}
