package io.seckill.engine.command;

import io.seckill.engine.command.RedisCommand.Flag;
import io.seckill.engine.command.RedisCommand.Handler;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.ReplyBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The single registry of commands, used by dispatch, the log, scripts and {@code COMMAND}. */
public final class CommandTable {
  private static final int SLOT_COUNT = 2048;
  private static final int MAX_NAME_LENGTH = 32;

  private final @Nullable RedisCommand[] slots = new RedisCommand[SLOT_COUNT];
  private final List<RedisCommand> commands = new ArrayList<>();
  private String currentGroup = "";

  /** Sets the group of the commands that are registered next. */
  public void beginGroup(String name) {
    currentGroup = name;
  }

  /** Registers a read-only command whose key is its first argument. */
  public RedisCommand addReadCommand(String name, int arity, Handler handler) {
    return addCommand(name, arity, handler).withFlags(Flag.READONLY).withKeys(1, 1, 1);
  }

  /** Registers a write to the key in the first argument that is allowed when memory is full. */
  public RedisCommand addWriteCommand(String name, int arity, Handler handler) {
    return addCommand(name, arity, handler).withFlags(Flag.WRITE).withKeys(1, 1, 1);
  }

  /** Registers a write to the key in the first argument that is rejected when memory is full. */
  public RedisCommand addAllocatingWriteCommand(String name, int arity, Handler handler) {
    return addWriteCommand(name, arity, handler).withFlags(Flag.DENYOOM);
  }

  public RedisCommand addAdminCommand(String name, int arity, Handler handler) {
    return addCommand(name, arity, handler).withFlags(Flag.ADMIN, Flag.NOSCRIPT);
  }

  /**
   * Registers a command. A {@code name} such as {@code config|get} also registers its container.
   */
  public RedisCommand addCommand(String name, int arity, Handler handler) {
    RedisCommand command = new RedisCommand(name, arity, currentGroup, handler);
    int separatorIndex = name.indexOf('|');
    if (separatorIndex >= 0) {
      getOrCreateContainer(name.substring(0, separatorIndex))
          .subcommands
          .put(name.substring(separatorIndex + 1), command);
      return command;
    }
    int slot = findSlot(ByteStrings.of(name));
    if (slots[slot] != null) {
      throw new IllegalStateException(name + " is registered twice");
    }
    slots[slot] = command;
    commands.add(command);
    return command;
  }

  private RedisCommand getOrCreateContainer(String name) {
    RedisCommand existingContainer = findCommand(ByteStrings.of(name));
    RedisCommand container =
        existingContainer != null ? existingContainer : addCommand(name, -2, call -> {});
    container.subcommands.computeIfAbsent(
        "help",
        help ->
            new RedisCommand(
                name + "|help", 2, currentGroup, call -> writeHelp(container, call.out)));
    return container;
  }

  private static void writeHelp(RedisCommand container, ReplyBuffer out) {
    out.writeArrayHeader(container.subcommands.size() + 1L);
    out.writeSimpleString(
        toUpperCase(container.name) + " <subcommand> [<arg> [value] [opt] ...]. Subcommands are:");
    container.subcommands.keySet().forEach(name -> out.writeSimpleString(toUpperCase(name)));
  }

  public List<RedisCommand> getCommands() {
    return commands;
  }

  public Stream<RedisCommand> streamWithSubcommands() {
    return commands.stream()
        .flatMap(
            command -> Stream.concat(Stream.of(command), command.subcommands.values().stream()));
  }

  public @Nullable RedisCommand findCommand(byte[] name) {
    return name.length > MAX_NAME_LENGTH ? null : slots[findSlot(name)];
  }

  /** Returns the command or subcommand that {@code args} names, without checking the arity. */
  public @Nullable RedisCommand findCommand(byte[][] args) {
    RedisCommand command = findCommand(args[0]);
    return command == null || args.length == 1 || command.subcommands.isEmpty()
        ? command
        : command.subcommands.get(ByteStrings.toLowerCase(args[1]));
  }

  public RedisCommandException createUnknownCommandError(byte[][] args) {
    if (findCommand(args[0]) != null) {
      return RedisCommandException.of(
          "unknown subcommand '"
              + truncateArg(args[1], 128)
              + "'. Try "
              + toUpperCase(ByteStrings.toLatin1(args[0]))
              + " HELP.");
    }
    StringBuilder argsPreview = new StringBuilder();
    for (int i = 1; i < args.length && argsPreview.length() < 128; i++) {
      String arg = truncateArg(args[i], 128 - argsPreview.length());
      argsPreview.append('\'').append(arg).append("' ");
    }
    return RedisCommandException.of(
        "unknown command '"
            + truncateArg(args[0], 128)
            + "', with args beginning with: "
            + argsPreview);
  }

  private static String truncateArg(byte[] arg, int maxLength) {
    return ByteStrings.toLatin1(Arrays.copyOf(arg, Math.min(arg.length, maxLength)));
  }

  private static String toUpperCase(String name) {
    return name.toUpperCase(Locale.ROOT);
  }

  private int findSlot(byte[] name) {
    int hash = 0;
    for (byte character : name) {
      hash = hash * 31 + (character | 0x20);
    }
    for (int slot = hash & (SLOT_COUNT - 1); ; slot = (slot + 1) & (SLOT_COUNT - 1)) {
      RedisCommand command = slots[slot];
      if (command == null || ByteStrings.equalsKeyword(name, command.name)) {
        return slot;
      }
    }
  }
}
