package io.seckill.engine.lua;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Comma-separated expressions; the last may evaluate to any number of values. */
final class ExpressionList {
  private final LuaExpression[] singleValued;
  private final LuaExpression.@Nullable MultiValued multiValuedTail;

  ExpressionList(List<LuaExpression> items) {
    multiValuedTail =
        !items.isEmpty() && items.getLast() instanceof LuaExpression.MultiValued multiValued
            ? multiValued
            : null;
    singleValued =
        items
            .subList(0, items.size() - (multiValuedTail == null ? 0 : 1))
            .toArray(LuaExpression[]::new);
  }

  /** Returns a new array that the caller owns. */
  Object[] evaluate(CallFrame frame) {
    Object[] values = new Object[singleValued.length + (multiValuedTail == null ? 0 : 1)];
    for (int i = 0; i < singleValued.length; i++) {
      values[i] = singleValued[i].evaluate(frame);
    }
    if (multiValuedTail == null) {
      return values;
    }
    Object tailResult = multiValuedTail.evaluateAll(frame);
    if (tailResult instanceof Object[] tailValues) {
      values = Arrays.copyOf(values, singleValued.length + tailValues.length);
      System.arraycopy(tailValues, 0, values, singleValued.length, tailValues.length);
    } else {
      values[singleValued.length] = tailResult;
    }
    return values;
  }
}
