package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.command.RedisCommand.Flag;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.GlobMatcher;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.ReplyBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** {@code COMMAND} and its subcommands, which describe the command table. */
public final class IntrospectionCommands {
  private static final Set<Flag> REPORTED_FLAGS = EnumSet.range(Flag.WRITE, Flag.ALLOW_BUSY);

  private final CommandTable table;

  public IntrospectionCommands(CommandTable table) {
    this.table = table;
  }

  public void registerCommands() {
    table.addCommand("command", -1, this::handleInfo);
    table.addCommand("command|info", -2, this::handleInfo);
    table.addCommand("command|count", 2, call -> call.out.writeInteger(table.getCommands().size()));
    table.addCommand("command|list", -2, this::handleList);
    table.addCommand(
        "command|docs",
        -2,
        call ->
            writeDocs(
                call.out, findRequestedCommands(call).stream().flatMap(Optional::stream).toList()));
    table.addCommand("command|getkeys", -3, call -> handleGetKeys(call, false));
    table.addCommand("command|getkeysandflags", -3, call -> handleGetKeys(call, true));
  }

  private List<Optional<RedisCommand>> findRequestedCommands(CommandCall call) {
    if (call.getArgCount() <= 2) {
      return table.getCommands().stream().map(Optional::of).toList();
    }
    return call.getArgsFrom(2).stream()
        .map(
            name ->
                table
                    .streamWithSubcommands()
                    .filter(command -> ByteStrings.equalsKeyword(name, command.name))
                    .findAny())
        .toList();
  }

  private void handleInfo(CommandCall call) {
    List<Optional<RedisCommand>> commands = findRequestedCommands(call);
    call.out.writeArrayHeader(commands.size());
    commands.forEach(
        command ->
            command.ifPresentOrElse(
                foundCommand -> writeCommandInfo(call.out, foundCommand), call.out::writeNull));
  }

  private static void writeCommandInfo(ReplyBuffer out, RedisCommand command) {
    out.writeArrayHeader(10);
    out.writeBulk(command.name);
    out.writeInteger(command.arity);
    Stream<String> flags =
        REPORTED_FLAGS.stream()
            .filter(command::hasFlag)
            .map(flag -> flag.name().toLowerCase(Locale.ROOT));
    writeStatusSet(
        out,
        Stream.concat(flags, command.hasMovableKeys() ? Stream.of("movablekeys") : Stream.of())
            .toList());
    command.getKeyRange().forEach(out::writeInteger);
    writeStatusSet(out, getCategories(command));
    out.writeSetHeader(0);
    writeKeySpecs(out, command);
    out.writeArrayHeader(command.subcommands.size());
    command.subcommands.values().forEach(subcommand -> writeCommandInfo(out, subcommand));
  }

  private static void writeStatusSet(ReplyBuffer out, List<String> statuses) {
    out.writeSetHeader(statuses.size());
    statuses.forEach(out::writeSimpleString);
  }

  private static List<String> getCategories(RedisCommand command) {
    List<String> categories = new ArrayList<>();
    if (command.hasFlag(Flag.WRITE) || command.hasFlag(Flag.READONLY)) {
      categories.add(command.hasFlag(Flag.WRITE) ? "@write" : "@read");
    }
    switch (command.group) {
      case "generic" -> categories.add("@keyspace");
      case "transactions" -> categories.add("@transaction");
      case "server" -> {}
      default -> categories.add("@" + command.group.replace("-", ""));
    }
    categories.add(command.hasFlag(Flag.FAST) ? "@fast" : "@slow");
    categories.addAll(command.hasFlag(Flag.BLOCKING) ? List.of("@blocking") : List.of());
    categories.addAll(command.hasFlag(Flag.ADMIN) ? List.of("@admin", "@dangerous") : List.of());
    return categories;
  }

  private static List<String> getKeyFlags(RedisCommand command) {
    return command.hasFlag(Flag.READONLY)
        ? List.of("RO", "access")
        : List.of("RW", "access", "update");
  }

  /** Describes only the keys at fixed indexes. {@code COMMAND GETKEYS} finds the others. */
  private static void writeKeySpecs(ReplyBuffer out, RedisCommand command) {
    List<Integer> keyRange = command.getKeyRange();
    int firstKeyIndex = keyRange.get(0);
    out.writeSetHeader(firstKeyIndex == 0 ? 0 : 1);
    if (firstKeyIndex == 0) {
      return;
    }
    out.writeMapHeader(3);
    writeStatusSet(out.writeMapKey("flags"), getKeyFlags(command));
    out.writeMapKey("begin_search").writeMapHeader(2);
    out.writeMapKey("type").writeBulk("index");
    out.writeMapKey("spec").writeMapHeader(1);
    out.writeMapKey("index").writeInteger(firstKeyIndex);
    out.writeMapKey("find_keys").writeMapHeader(2);
    out.writeMapKey("type").writeBulk("range");
    out.writeMapKey("spec").writeMapHeader(3);
    out.writeMapKey("lastkey")
        .writeInteger(keyRange.get(1) < 0 ? keyRange.get(1) : keyRange.get(1) - firstKeyIndex);
    out.writeMapKey("keystep").writeInteger(keyRange.get(2));
    out.writeMapKey("limit").writeInteger(0);
  }

  private static void writeDocs(ReplyBuffer out, Collection<RedisCommand> commands) {
    out.writeMapHeader(commands.size());
    for (RedisCommand command : commands) {
      out.writeMapKey(command.name).writeMapHeader(command.subcommands.isEmpty() ? 2 : 3);
      out.writeMapKey("summary").writeBulk("As in Redis 7.2.");
      out.writeMapKey("group").writeBulk(command.group);
      if (!command.subcommands.isEmpty()) {
        writeDocs(out.writeMapKey("subcommands"), command.subcommands.values());
      }
    }
  }

  private void handleList(CommandCall call) {
    call.requireSyntax(
        call.getArgCount() == 2 || (call.getArgCount() == 5 && call.isArg(2, "filterby")));
    Predicate<RedisCommand> filter =
        switch (call.getArgCount() == 2 ? "" : call.getLowerCase(3) + " ") {
          case "" -> command -> true;
          case "module " -> command -> false;
          case "aclcat " -> command -> getCategories(command).contains("@" + call.getLowerCase(4));
          case "pattern " -> command -> GlobMatcher.matches(call.getLowerCase(4), command.name);
          default -> throw RedisCommandException.createSyntaxError();
        };
    call.out.writeStringArray(
        table.streamWithSubcommands().filter(filter).map(command -> command.name).toList());
  }

  private void handleGetKeys(CommandCall call, boolean withFlags) {
    byte[][] args = call.getArgsFrom(2).toArray(byte[][]::new);
    RedisCommand command = table.findCommand(args);
    if (command == null) {
      throw RedisCommandException.of("Invalid command specified");
    }
    call.requireCondition(
        command.hasMovableKeys() || command.getKeyRange().getFirst() > 0,
        "The command has no key arguments");
    call.requireCondition(
        command.acceptsArgCount(args.length), "Invalid number of arguments specified for command");
    List<byte[]> keys = command.extractKeys(args);
    call.out.writeArrayHeader(keys.size());
    for (byte[] key : keys) {
      if (withFlags) {
        call.out.writeArrayHeader(2);
      }
      call.out.writeBulk(key);
      if (withFlags) {
        writeStatusSet(call.out, getKeyFlags(command));
      }
    }
  }
}
