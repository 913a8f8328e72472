package io.seckill.engine.server;

import io.seckill.engine.command.RedisCommand;
import java.util.ArrayList;
import java.util.List;

/** The commands queued since {@code MULTI}. */
final class QueuedTransaction {
  final List<RedisCommand> commands = new ArrayList<>();
  final List<byte[][]> arguments = new ArrayList<>();
  long sizeBytes;
  boolean failed;

  void addCommand(RedisCommand command, byte[][] args) {
    commands.add(command);
    arguments.add(args);
    for (byte[] arg : args) {
      sizeBytes += arg.length + 24;
    }
  }

  boolean hasCommandWithFlag(RedisCommand.Flag flag) {
    return commands.stream().anyMatch(command -> command.hasFlag(flag));
  }
}
