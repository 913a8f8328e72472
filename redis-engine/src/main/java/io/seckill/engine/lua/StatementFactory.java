package io.seckill.engine.lua;

import static io.seckill.engine.lua.LuaValues.NIL;
import static io.seckill.engine.lua.LuaValues.packValues;

import io.seckill.engine.lua.FunctionPrototype.Local;
import io.seckill.engine.lua.LuaStatement.ControlFlow;
import java.util.Arrays;
import java.util.List;

/** Creates the executable node for each kind of statement. */
final class StatementFactory {
  private StatementFactory() {}

  static LuaStatement createBlock(List<LuaStatement> list) {
    LuaStatement[] statements = list.toArray(LuaStatement[]::new);
    if (statements.length == 1) {
      return statements[0];
    }
    return frame -> {
      for (LuaStatement statement : statements) {
        ControlFlow flow = statement.execute(frame);
        if (flow != ControlFlow.NEXT) {
          return flow;
        }
      }
      return ControlFlow.NEXT;
    };
  }

  static void bindLocals(CallFrame frame, Local[] locals, Object[] values) {
    for (int i = 0; i < locals.length; i++) {
      locals[i].bindValue(frame, LuaValues.getValueOrNil(values, i));
    }
  }

  static LuaStatement createDeclaration(Local[] locals, List<LuaExpression> values) {
    if (locals.length == 1 && values.size() == 1) {
      Local local = locals[0];
      LuaExpression value = values.getFirst();
      return frame -> {
        local.bindValue(frame, value.evaluate(frame));
        return ControlFlow.NEXT;
      };
    }
    ExpressionList list = new ExpressionList(values);
    return frame -> {
      bindLocals(frame, locals, list.evaluate(frame));
      return ControlFlow.NEXT;
    };
  }

  static LuaStatement createAssignment(List<LuaVariable> targets, List<LuaExpression> values) {
    if (targets.size() == 1 && values.size() == 1) {
      LuaVariable target = targets.getFirst();
      LuaExpression value = values.getFirst();
      return frame -> {
        target.assignValue(frame, value);
        return ControlFlow.NEXT;
      };
    }
    ExpressionList list = new ExpressionList(values);
    return frame -> {
      LuaVariable[] resolvedTargets = new LuaVariable[targets.size()];
      Arrays.setAll(resolvedTargets, position -> targets.get(position).resolveTarget(frame));
      Object[] results = list.evaluate(frame);
      for (int i = resolvedTargets.length - 1; i >= 0; i--) {
        resolvedTargets[i].assignValue(
            frame, new LuaExpression.Constant(LuaValues.getValueOrNil(results, i)));
      }
      return ControlFlow.NEXT;
    };
  }

  static LuaStatement createCall(CallExpression invocation) {
    return frame -> {
      invocation.invoke(frame, false);
      return ControlFlow.NEXT;
    };
  }

  static LuaStatement createReturn(List<LuaExpression> values) {
    LuaExpression result;
    if (values.size() == 1 && values.getFirst() instanceof CallExpression invocation) {
      result = frame -> invocation.invoke(frame, true);
    } else if (values.size() == 1 && !(values.getFirst() instanceof LuaExpression.MultiValued)) {
      result = values.getFirst();
    } else {
      result = new ExpressionList(values)::evaluate;
    }
    return frame -> {
      frame.result = result.evaluate(frame);
      return ControlFlow.RETURN;
    };
  }

  static LuaStatement createIfStatement(
      LuaExpression condition, LuaStatement thenBranch, LuaStatement elseBranch) {
    return frame ->
        LuaValues.isTrue(condition.evaluate(frame))
            ? thenBranch.execute(frame)
            : elseBranch.execute(frame);
  }

  static LuaStatement createWhileLoop(LuaExpression condition, LuaStatement body, int line) {
    return frame -> {
      ControlFlow flow = ControlFlow.NEXT;
      while (flow == ControlFlow.NEXT && LuaValues.isTrue(condition.evaluate(frame))) {
        frame.recordLine(line).countStep();
        flow = body.execute(frame);
      }
      return getFlowAfterLoop(flow);
    };
  }

  static LuaStatement createRepeatLoop(LuaStatement body, LuaExpression condition, int line) {
    return frame -> {
      ControlFlow flow;
      do {
        frame.recordLine(line).countStep();
        flow = body.execute(frame);
      } while (flow == ControlFlow.NEXT && !LuaValues.isTrue(condition.evaluate(frame)));
      return getFlowAfterLoop(flow);
    };
  }

  /** {@code range} evaluates to the start, the limit and the step. */
  static LuaStatement createNumericFor(
      Local counter, ExpressionList range, LuaStatement body, int line) {
    return frame -> {
      Object[] operands = range.evaluate(frame);
      frame.line = line;
      double counterValue = requireForNumber(operands[0], "initial value");
      double limit = requireForNumber(operands[1], "limit");
      double step = requireForNumber(operands[2], "step");
      ControlFlow flow = ControlFlow.NEXT;
      for (;
          flow == ControlFlow.NEXT && (step > 0 ? counterValue <= limit : counterValue >= limit);
          counterValue += step) {
        frame.recordLine(line).countStep();
        counter.bindValue(frame, counterValue);
        flow = body.execute(frame);
      }
      return getFlowAfterLoop(flow);
    };
  }

  private static double requireForNumber(Object value, String role) {
    if (LuaValues.toNumber(value) instanceof Double number) {
      return number;
    }
    throw LuaException.withLocation("'for' " + role + " must be a number");
  }

  static LuaStatement createGenericFor(
      Local[] locals, ExpressionList iterator, LuaStatement body, int line) {
    return frame -> {
      Object[] operands = iterator.evaluate(frame);
      Object control = LuaValues.getValueOrNil(operands, 2);
      ControlFlow flow = ControlFlow.NEXT;
      while (flow == ControlFlow.NEXT) {
        frame.recordLine(line).countStep();
        Object[] values =
            LuaValues.toValueArray(
                frame.interpreter.callValue(
                    LuaValues.getValueOrNil(operands, 0),
                    "",
                    packValues(LuaValues.getValueOrNil(operands, 1), control)));
        control = LuaValues.getValueOrNil(values, 0);
        if (control == NIL) {
          break;
        }
        bindLocals(frame, locals, values);
        flow = body.execute(frame);
      }
      return getFlowAfterLoop(flow);
    };
  }

  private static ControlFlow getFlowAfterLoop(ControlFlow bodyFlow) {
    return bodyFlow == ControlFlow.BREAK ? ControlFlow.NEXT : bodyFlow;
  }
}
