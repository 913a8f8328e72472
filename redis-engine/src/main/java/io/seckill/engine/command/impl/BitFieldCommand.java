package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.datatype.MutableStringValue;
import io.seckill.engine.protocol.ByteStrings;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** {@code BITFIELD}: integers of any width at any offset of a string. */
final class BitFieldCommand {
  private record Operation(
      String action, boolean signed, int width, long offset, long operand, String overflow) {
    long readField(MutableStringValue string) {
      long value = 0;
      for (int i = 0; i < width; i++) {
        value = (value << 1) | BitmapCommands.getBit(string, offset + i);
      }
      return wrapToWidth(value);
    }

    void writeField(MutableStringValue string, long value) {
      for (int i = 0; i < width; i++) {
        BitmapCommands.setBit(string, offset + i, (value >>> (width - 1 - i)) & 1);
      }
    }

    long wrapToWidth(long value) {
      return signed
          ? (value << (64 - width)) >> (64 - width)
          : (value << (64 - width)) >>> (64 - width);
    }

    /** Returns empty on overflow in {@code FAIL} mode. */
    OptionalLong computeNewValue(long previousValue) {
      BigInteger exactValue =
          action.equals("set")
              ? new BigInteger(signed ? Long.toString(operand) : Long.toUnsignedString(operand))
              : BigInteger.valueOf(previousValue).add(BigInteger.valueOf(operand));
      long wrappedValue = wrapToWidth(exactValue.longValue());
      if (overflow.equals("wrap") || exactValue.equals(BigInteger.valueOf(wrappedValue))) {
        return OptionalLong.of(wrappedValue);
      }
      long max = (1L << (signed ? width - 1 : width)) - 1;
      long min = signed ? -max - 1 : 0;
      return overflow.equals("sat")
          ? OptionalLong.of(exactValue.signum() > 0 ? max : min)
          : OptionalLong.empty();
    }
  }

  private BitFieldCommand() {}

  static void handleBitField(CommandCall call) {
    List<Operation> operations = parseOperations(call);
    long requiredBytes =
        operations.stream()
            .filter(operation -> !operation.action.equals("get"))
            .mapToLong(operation -> (operation.offset + operation.width + 7) / 8)
            .max()
            .orElse(0);
    call.requireCondition(
        requiredBytes == 0 || call.command.hasFlag(RedisCommand.Flag.WRITE),
        "BITFIELD_RO only supports the GET subcommand");
    int length = ByteStrings.checkAllocationSize(requiredBytes);
    long handle = call.db.findKey(call.getKey());
    MutableStringValue string =
        length == 0 ? call.db.getString(handle) : call.db.getOrCreateString(handle, call.getKey());
    boolean changed = false;
    boolean grown = length > string.size();
    if (grown) {
      string.padToLength(length);
    }
    call.out.writeArrayHeader(operations.size());
    for (Operation operation : operations) {
      long previousValue = operation.readField(string);
      OptionalLong newValue =
          operation.action.equals("get")
              ? OptionalLong.of(previousValue)
              : operation.computeNewValue(previousValue);
      if (newValue.isEmpty()) {
        call.out.writeNull();
        continue;
      }
      if (!operation.action.equals("get") && (grown || newValue.getAsLong() != previousValue)) {
        operation.writeField(string, newValue.getAsLong());
        changed = true;
      }
      call.out.writeInteger(operation.action.equals("set") ? previousValue : newValue.getAsLong());
    }
    if (changed) {
      call.db.signalModified(call.getKey(), string, '$', "setbit");
    } else if (grown) {
      call.db.markDirty(string);
    }
  }

  private static List<Operation> parseOperations(CommandCall call) {
    List<Operation> operations = new ArrayList<>();
    String overflow = "wrap";
    for (int i = 2; i < call.getArgCount(); ) {
      String action = call.getLowerCase(i);
      if (action.equals("overflow")) {
        overflow = call.getLowerCase(call.requireArg(i + 1));
        call.requireCondition(
            List.of("wrap", "sat", "fail").contains(overflow), "Invalid OVERFLOW type specified");
        i += 2;
        continue;
      }
      int argCount = action.equals("get") ? 3 : 4;
      call.requireSyntax(
          List.of("get", "set", "incrby").contains(action) && i + argCount <= call.getArgCount());
      String type = call.getString(i + 1);
      call.requireCondition(
          type.matches("[iu]([1-9]|[1-5]\\d|6[0-3])|i64"),
          "Invalid bitfield type. Use something like i16 u8. Note that u64 is not supported but i64 is.");
      int width = Integer.parseInt(type.substring(1));
      operations.add(
          new Operation(
              action,
              type.startsWith("i"),
              width,
              BitmapCommands.parseBitOffset(call, i + 2, width),
              argCount == 4 ? call.parseLong(i + 3) : 0,
              overflow));
      i += argCount;
    }
    return operations;
  }
}
