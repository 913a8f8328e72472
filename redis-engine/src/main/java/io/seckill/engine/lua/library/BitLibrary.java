package io.seckill.engine.lua.library;

import static io.seckill.engine.lua.LuaValues.boxNumber;
import static io.seckill.engine.lua.library.BuiltinFunction.defineFunction;

import io.seckill.engine.lua.LuaTable;
import java.util.HexFormat;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** The {@code bit} table: operations on 32-bit integers. */
final class BitLibrary {
  private BitLibrary() {}

  static LuaTable createTable() {
    LuaTable bit = new LuaTable();
    defineFunction(bit, "tobit", args -> boxNumber(getInt32(args, 1)));
    defineFunction(bit, "bnot", args -> boxNumber(~getInt32(args, 1)));
    defineFunction(bit, "bswap", args -> boxNumber(Integer.reverseBytes(getInt32(args, 1))));
    defineFunction(bit, "tohex", BitLibrary::handleToHex);
    defineReduction(bit, "band", (left, right) -> left & right);
    defineReduction(bit, "bor", (left, right) -> left | right);
    defineReduction(bit, "bxor", (left, right) -> left ^ right);
    defineShift(bit, "lshift", (value, distance) -> value << distance);
    defineShift(bit, "rshift", (value, distance) -> value >>> distance);
    defineShift(bit, "arshift", (value, distance) -> value >> distance);
    defineShift(bit, "rol", Integer::rotateLeft);
    defineShift(bit, "ror", Integer::rotateRight);
    return bit.makeReadOnly();
  }

  private static int getInt32(LuaArguments args, int position) {
    return (int) (long) Math.rint(args.getNumber(position));
  }

  private static void defineReduction(LuaTable bit, String name, IntBinaryOperator operator) {
    defineFunction(
        bit,
        name,
        args ->
            boxNumber(
                IntStream.rangeClosed(2, args.getArgCount())
                    .map(position -> getInt32(args, position))
                    .reduce(getInt32(args, 1), operator)));
  }

  private static void defineShift(LuaTable bit, String name, IntBinaryOperator operator) {
    defineFunction(
        bit, name, args -> boxNumber(operator.applyAsInt(getInt32(args, 1), getInt32(args, 2))));
  }

  private static Object handleToHex(LuaArguments args) {
    long width = args.getArgCount() < 2 ? 8 : getInt32(args, 2);
    HexFormat format = width < 0 ? HexFormat.of().withUpperCase() : HexFormat.of();
    return format.toHexDigits(getInt32(args, 1), (int) Math.min(8, Math.abs(width)));
  }
}
