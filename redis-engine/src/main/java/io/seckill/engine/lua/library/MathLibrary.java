package io.seckill.engine.lua.library;

import static io.seckill.engine.lua.LuaValues.NO_VALUES;
import static io.seckill.engine.lua.LuaValues.boxNumber;
import static io.seckill.engine.lua.LuaValues.packValues;
import static io.seckill.engine.lua.library.BuiltinFunction.defineFunction;

import io.seckill.engine.lua.LuaException;
import io.seckill.engine.lua.LuaTable;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** The {@code math} table of Lua 5.1. */
final class MathLibrary {
  private static final Map<String, DoubleUnaryOperator> UNARY_FUNCTIONS =
      Map.ofEntries(
          Map.entry("abs", Math::abs),
          Map.entry("ceil", Math::ceil),
          Map.entry("floor", Math::floor),
          Map.entry("sqrt", Math::sqrt),
          Map.entry("exp", Math::exp),
          Map.entry("log", Math::log),
          Map.entry("log10", Math::log10),
          Map.entry("sin", Math::sin),
          Map.entry("cos", Math::cos),
          Map.entry("tan", Math::tan),
          Map.entry("asin", Math::asin),
          Map.entry("acos", Math::acos),
          Map.entry("atan", Math::atan),
          Map.entry("sinh", Math::sinh),
          Map.entry("cosh", Math::cosh),
          Map.entry("tanh", Math::tanh),
          Map.entry("deg", Math::toDegrees),
          Map.entry("rad", Math::toRadians));

  /** The {@code lrand48} state, so that a seed produces the same sequence as in Redis. */
  private long randomState = ThreadLocalRandom.current().nextLong();

  private MathLibrary() {}

  static LuaTable createTable() {
    LuaTable math = new LuaTable();
    MathLibrary generator = new MathLibrary();
    math.put("pi", boxNumber(Math.PI));
    math.put("huge", boxNumber(Double.POSITIVE_INFINITY));
    UNARY_FUNCTIONS.forEach(
        (name, function) ->
            defineFunction(
                math, name, args -> boxNumber(function.applyAsDouble(args.getNumber(1)))));
    defineFunction(math, "pow", args -> boxNumber(Math.pow(args.getNumber(1), args.getNumber(2))));
    defineFunction(
        math, "atan2", args -> boxNumber(Math.atan2(args.getNumber(1), args.getNumber(2))));
    defineFunction(math, "fmod", args -> boxNumber(args.getNumber(1) % args.getNumber(2)));
    math.put("mod", math.get("fmod"));
    defineFunction(math, "ldexp", args -> boxNumber(Math.scalb(args.getNumber(1), args.getInt(2))));
    defineFunction(math, "frexp", args -> splitExponent(args.getNumber(1)));
    defineFunction(math, "modf", args -> splitFraction(args.getNumber(1)));
    defineFunction(
        math,
        "max",
        args ->
            boxNumber(
                IntStream.rangeClosed(2, args.getArgCount())
                    .mapToDouble(args::getNumber)
                    .reduce(args.getNumber(1), Math::max)));
    defineFunction(
        math,
        "min",
        args ->
            boxNumber(
                IntStream.rangeClosed(2, args.getArgCount())
                    .mapToDouble(args::getNumber)
                    .reduce(args.getNumber(1), Math::min)));
    defineFunction(math, "random", generator::handleRandom);
    defineFunction(math, "randomseed", generator::handleRandomSeed);
    return math.makeReadOnly();
  }

  private static Object splitExponent(double value) {
    int exponent = value == 0 || !Double.isFinite(value) ? 0 : Math.getExponent(value) + 1;
    return packValues(boxNumber(Math.scalb(value, -exponent)), boxNumber(exponent));
  }

  private static Object splitFraction(double value) {
    double integerPart = value < 0 ? Math.ceil(value) : Math.floor(value);
    return packValues(
        boxNumber(integerPart), boxNumber(Double.isInfinite(value) ? 0 : value - integerPart));
  }

  private Object handleRandomSeed(LuaArguments args) {
    randomState = ((long) args.getInt(1) << 16) | 0x330e;
    return NO_VALUES;
  }

  private Object handleRandom(LuaArguments args) {
    randomState = (randomState * 0x5deece66dL + 0xb) & ((1L << 48) - 1);
    double fraction = (double) ((randomState >>> 17) % Integer.MAX_VALUE) / Integer.MAX_VALUE;
    if (args.getArgCount() == 0) {
      return boxNumber(fraction);
    }
    if (args.getArgCount() > 2) {
      throw LuaException.withLocation("wrong number of arguments");
    }
    int low = args.getArgCount() == 1 ? 1 : args.getInt(1);
    int high = args.getInt(args.getArgCount());
    args.requireCondition(low <= high, args.getArgCount(), "interval is empty");
    return boxNumber(Math.floor(fraction * (high + 1.0 - low)) + low);
  }
}
