package io.seckill.engine.lua;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function's code and, during parsing, its lexical scope. */
final class FunctionPrototype {
  /** A local variable. {@code captured} is final only after its scope has been parsed. */
  static final class Local {
    final String name;
    final int slot;
    boolean captured;
    boolean used;

    private Local(String name, int slot) {
      this.name = name;
      this.slot = slot;
    }

    /** Creates a new instance of the variable, which earlier closures do not share. */
    void bindValue(CallFrame frame, Object value) {
      frame.locals[slot] = captured ? new CallFrame.Cell(value) : value;
    }
  }

  final String source;
  final @Nullable FunctionPrototype enclosingFunction;

  /** The variables of the enclosing function that a closure captures. */
  final List<LuaVariable.Lexical> captures = new ArrayList<>();

  Local[] parameters = {};
  boolean variadic;

  /** Lua 5.0's {@code arg}: the extra arguments of a variadic function that does not use "...". */
  @Nullable Local arg;

  boolean readsVarargs;
  int slotCount;
  int loopDepth;
  LuaStatement body = frame -> LuaStatement.ControlFlow.NEXT;

  private final List<Local> scope = new ArrayList<>();

  FunctionPrototype(String source, @Nullable FunctionPrototype enclosingFunction) {
    this.source = source;
    this.enclosingFunction = enclosingFunction;
  }

  Local declareLocal(String name) {
    scope.add(new Local(name, scope.size()));
    slotCount = Math.max(slotCount, scope.size());
    return scope.getLast();
  }

  Local[] declareLocals(List<String> names) {
    return names.stream().map(this::declareLocal).toArray(Local[]::new);
  }

  int getScopeSize() {
    return scope.size();
  }

  void closeScope(int size) {
    scope.subList(size, scope.size()).clear();
  }

  /** Returns null for a global. */
  LuaVariable.@Nullable Lexical resolveVariable(String name) {
    for (Local local : scope.reversed()) {
      if (local.name.equals(name)) {
        local.used = true;
        return new LuaVariable.LocalVariable(local);
      }
    }
    LuaVariable.Lexical outerVariable =
        enclosingFunction == null ? null : enclosingFunction.resolveVariable(name);
    if (outerVariable == null) {
      return null;
    }
    if (outerVariable instanceof LuaVariable.LocalVariable(Local local)) {
      local.captured = true;
    }
    if (!captures.contains(outerVariable)) {
      captures.add(outerVariable);
    }
    return new LuaVariable.Upvalue(name, captures.indexOf(outerVariable));
  }
}
