package io.seckill.engine.lua;

import static io.seckill.engine.lua.LuaValues.NIL;
import static io.seckill.engine.lua.LuaValues.boxNumber;

import io.seckill.engine.protocol.ByteStrings;
import java.util.List;

/** Indexing and the operators, with their metamethods. */
public final class LuaOperators {
  private static final int MAX_METATABLE_CHAIN = 100;
  private static final LuaExpression UNNAMED = new LuaExpression.Constant(NIL);

  private LuaOperators() {}

  public static Object getIndexedValue(LuaInterpreter interpreter, Object target, Object key) {
    return getIndexedValue(interpreter, target, key, UNNAMED);
  }

  static Object getIndexedValue(
      LuaInterpreter interpreter, Object initialTarget, Object key, LuaExpression source) {
    Object target = initialTarget;
    for (int chainDepth = 0; chainDepth < MAX_METATABLE_CHAIN; chainDepth++) {
      Object rawValue = target instanceof LuaTable table ? table.get(key) : NIL;
      Object metamethod = rawValue == NIL ? interpreter.getMetamethod(target, "__index") : NIL;
      if (metamethod == NIL) {
        if (target instanceof LuaTable) {
          return rawValue;
        }
        throw LuaInterpreter.createTypeError(
            "index", target, chainDepth == 0 ? source.getDescription() : "");
      }
      if (metamethod instanceof LuaFunction function) {
        return LuaValues.getFirstValue(function.call(target, key));
      }
      target = metamethod;
    }
    throw LuaException.withLocation("loop in gettable");
  }

  static void setIndexedValue(
      LuaInterpreter interpreter,
      Object initialTarget,
      Object key,
      Object value,
      LuaExpression source) {
    Object target = initialTarget;
    for (int chainDepth = 0; chainDepth < MAX_METATABLE_CHAIN; chainDepth++) {
      Object metamethod = interpreter.getMetamethod(target, "__newindex");
      if (target instanceof LuaTable table) {
        if (table.isReadOnly()) {
          throw LuaException.withLocation("Attempt to modify a readonly table");
        }
        if (metamethod == NIL || table.get(key) != NIL) {
          table.put(key, value);
          return;
        }
      } else if (metamethod == NIL) {
        throw LuaInterpreter.createTypeError(
            "index", target, chainDepth == 0 ? source.getDescription() : "");
      }
      if (metamethod instanceof LuaFunction function) {
        function.call(target, key, value);
        return;
      }
      target = metamethod;
    }
    throw LuaException.withLocation("loop in settable");
  }

  static LuaExpression createUnaryExpression(String operator, LuaExpression operand, int line) {
    return switch (operator) {
      case "not" -> frame -> !LuaValues.isTrue(operand.evaluate(frame));
      case "#" ->
          frame -> {
            Object value = operand.evaluate(frame);
            frame.line = line;
            return getLength(value, operand);
          };
      default ->
          frame -> {
            Object value = operand.evaluate(frame);
            return applyArithmeticWithCoercion(
                '~', "__unm", value, value, frame.recordLine(line), operand, operand);
          };
    };
  }

  /** In each lambda the operands are read before the line is set, since they may set it too. */
  static LuaExpression createBinaryExpression(
      String operator, LuaExpression left, LuaExpression right, int line) {
    return switch (operator) {
      case "and" ->
          frame -> {
            Object value = left.evaluate(frame);
            return LuaValues.isTrue(value) ? right.evaluate(frame) : value;
          };
      case "or" ->
          frame -> {
            Object value = left.evaluate(frame);
            return LuaValues.isTrue(value) ? value : right.evaluate(frame);
          };
      case "==" ->
          frame -> areEqual(left.evaluate(frame), right.evaluate(frame), frame.recordLine(line));
      case "~=" ->
          frame -> !areEqual(left.evaluate(frame), right.evaluate(frame), frame.recordLine(line));
      case "<" ->
          frame -> isLessThan(left.evaluate(frame), right.evaluate(frame), frame.recordLine(line));
      case "<=" ->
          frame ->
              isLessOrEqual(left.evaluate(frame), right.evaluate(frame), frame.recordLine(line));
      case ">" ->
          frame ->
              isGreaterThan(left.evaluate(frame), right.evaluate(frame), frame.recordLine(line));
      case ">=" ->
          frame ->
              isGreaterOrEqual(left.evaluate(frame), right.evaluate(frame), frame.recordLine(line));
      case ".." ->
          frame ->
              concatValues(
                  left.evaluate(frame), right.evaluate(frame), frame.recordLine(line), left, right);
      default -> {
        String event =
            List.of("__add", "__sub", "__mul", "__div", "__mod", "__pow")
                .get("+-*/%^".indexOf(operator));
        char operatorChar = operator.charAt(0);
        yield frame -> {
          Object leftValue = left.evaluate(frame);
          Object rightValue = right.evaluate(frame);
          return leftValue instanceof Double x && rightValue instanceof Double y
              ? boxNumber(applyArithmetic(operatorChar, x, y))
              : applyArithmeticWithCoercion(
                  operatorChar, event, leftValue, rightValue, frame.recordLine(line), left, right);
        };
      }
    };
  }

  private static double applyArithmetic(char operatorChar, double leftValue, double rightValue) {
    return switch (operatorChar) {
      case '+' -> leftValue + rightValue;
      case '-' -> leftValue - rightValue;
      case '*' -> leftValue * rightValue;
      case '/' -> leftValue / rightValue;
      case '%' -> leftValue - Math.floor(leftValue / rightValue) * rightValue;
      case '^' -> leftValue == 1 ? 1 : Math.pow(leftValue, rightValue);
      default -> -leftValue;
    };
  }

  private static Object applyArithmeticWithCoercion(
      char operatorChar,
      String event,
      Object leftValue,
      Object rightValue,
      LuaInterpreter interpreter,
      LuaExpression left,
      LuaExpression right) {
    if (LuaValues.toNumber(leftValue) instanceof Double x
        && LuaValues.toNumber(rightValue) instanceof Double y) {
      return applyArithmetic(operatorChar, x, y);
    }
    Object metamethod = findBinaryMetamethod(interpreter, leftValue, rightValue, event);
    if (metamethod == NIL) {
      boolean isLeftInvalid = LuaValues.toNumber(leftValue) == NIL;
      throw LuaInterpreter.createTypeError(
          "perform arithmetic on",
          isLeftInvalid ? leftValue : rightValue,
          (isLeftInvalid ? left : right).getDescription());
    }
    return interpreter.callForFirstResult(metamethod, leftValue, rightValue);
  }

  private static Object concatValues(
      Object leftValue,
      Object rightValue,
      LuaInterpreter interpreter,
      LuaExpression left,
      LuaExpression right) {
    if (LuaValues.isStringOrNumber(leftValue) && LuaValues.isStringOrNumber(rightValue)) {
      String leftText = LuaValues.toLuaString(leftValue);
      String rightText = LuaValues.toLuaString(rightValue);
      interpreter.countProcessedBytes(
          ByteStrings.checkAllocationSize((long) leftText.length() + rightText.length()));
      return leftText.concat(rightText);
    }
    Object metamethod = findBinaryMetamethod(interpreter, leftValue, rightValue, "__concat");
    if (metamethod == NIL) {
      boolean isLeftInvalid = !LuaValues.isStringOrNumber(leftValue);
      throw LuaInterpreter.createTypeError(
          "concatenate",
          isLeftInvalid ? leftValue : rightValue,
          (isLeftInvalid ? left : right).getDescription());
    }
    return interpreter.callForFirstResult(metamethod, leftValue, rightValue);
  }

  private static Object getLength(Object value, LuaExpression source) {
    return switch (value) {
      case LuaTable table -> boxNumber(table.getLength());
      case String text -> boxNumber(text.length());
      default ->
          throw LuaInterpreter.createTypeError("get length of", value, source.getDescription());
    };
  }

  private static boolean areEqual(Object leftValue, Object rightValue, LuaInterpreter interpreter) {
    if (LuaValues.areRawEqual(leftValue, rightValue)) {
      return true;
    }
    Object metamethod =
        leftValue instanceof LuaTable
            ? findComparisonMetamethod(interpreter, leftValue, rightValue, "__eq")
            : NIL;
    return metamethod != NIL
        && LuaValues.isTrue(interpreter.callForFirstResult(metamethod, leftValue, rightValue));
  }

  public static boolean isLessThan(
      Object leftValue, Object rightValue, LuaInterpreter interpreter) {
    if (leftValue instanceof Double x && rightValue instanceof Double y) {
      return x < y;
    }
    if (leftValue instanceof String x && rightValue instanceof String y) {
      return x.compareTo(y) < 0;
    }
    Object metamethod = findComparisonMetamethod(interpreter, leftValue, rightValue, "__lt");
    if (metamethod == NIL) {
      throw createComparisonError(leftValue, rightValue);
    }
    return LuaValues.isTrue(interpreter.callForFirstResult(metamethod, leftValue, rightValue));
  }

  private static boolean isLessOrEqual(
      Object leftValue, Object rightValue, LuaInterpreter interpreter) {
    if (leftValue instanceof Double x && rightValue instanceof Double y) {
      return x <= y;
    }
    if (!LuaValues.getTypeName(leftValue).equals(LuaValues.getTypeName(rightValue))) {
      throw createComparisonError(leftValue, rightValue);
    }
    Object metamethod = findComparisonMetamethod(interpreter, leftValue, rightValue, "__le");
    return metamethod == NIL
        ? !isLessThan(/* leftValue= */ rightValue, /* rightValue= */ leftValue, interpreter)
        : LuaValues.isTrue(interpreter.callForFirstResult(metamethod, leftValue, rightValue));
  }

  private static boolean isGreaterThan(
      Object leftValue, Object rightValue, LuaInterpreter interpreter) {
    return isLessThan(/* leftValue= */ rightValue, /* rightValue= */ leftValue, interpreter);
  }

  private static boolean isGreaterOrEqual(
      Object leftValue, Object rightValue, LuaInterpreter interpreter) {
    return isLessOrEqual(/* leftValue= */ rightValue, /* rightValue= */ leftValue, interpreter);
  }

  private static LuaException createComparisonError(Object leftValue, Object rightValue) {
    String left = LuaValues.getTypeName(leftValue);
    String right = LuaValues.getTypeName(rightValue);
    return LuaException.withLocation(
        "attempt to compare "
            + (left.equals(right) ? "two " + left + " values" : left + " with " + right));
  }

  private static Object findBinaryMetamethod(
      LuaInterpreter interpreter, Object leftValue, Object rightValue, String event) {
    Object metamethod = interpreter.getMetamethod(leftValue, event);
    return metamethod == NIL ? interpreter.getMetamethod(rightValue, event) : metamethod;
  }

  /** A comparison metamethod applies only if both operands have the same one. */
  private static Object findComparisonMetamethod(
      LuaInterpreter interpreter, Object leftValue, Object rightValue, String event) {
    Object metamethod = interpreter.getMetamethod(leftValue, event);
    return metamethod == interpreter.getMetamethod(rightValue, event) ? metamethod : NIL;
  }
}
