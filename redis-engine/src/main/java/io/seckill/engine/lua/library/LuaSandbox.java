package io.seckill.engine.lua.library;

import static io.seckill.engine.lua.LuaValues.NIL;
import static io.seckill.engine.lua.library.BuiltinFunction.defineFunction;

import io.seckill.engine.lua.LuaClosure;
import io.seckill.engine.lua.LuaException;
import io.seckill.engine.lua.LuaFunction;
import io.seckill.engine.lua.LuaInterpreter;
import io.seckill.engine.lua.LuaTable;
import io.seckill.engine.lua.LuaValues;
import io.seckill.engine.lua.ScriptAbortedError;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A Lua 5.1 environment with read-only globals. Scripts have only the functions of this package and
 * those set with {@link #setGlobal}, so they cannot access files, processes or Java classes.
 * Bytecode cannot be loaded.
 */
public final class LuaSandbox {
  public final LuaInterpreter interpreter;

  private final LuaTable globals = createStrictTable();
  private final Map<Object, Object> hiddenGlobals = new LinkedHashMap<>();

  /**
   * {@code checkpoint} runs periodically during a script, and may throw {@link ScriptAbortedError}.
   */
  public LuaSandbox(Runnable checkpoint) {
    interpreter = new LuaInterpreter(checkpoint);
    BaseLibrary.registerGlobals(globals, interpreter);
    setGlobal("_G", globals.makeReadOnly());
    setGlobal("string", StringLibrary.createTable(interpreter));
    setGlobal("table", TableLibrary.createTable(interpreter));
    setGlobal("coroutine", CoroutineLibrary.createTable(interpreter));
    setGlobal("math", MathLibrary.createTable());
    setGlobal("bit", BitLibrary.createTable());
    setGlobal("struct", StructLibrary.createTable());
    setGlobal("cjson", CjsonLibrary.createTable());
    setGlobal("cmsgpack", MessagePackLibrary.createTable());
    interpreter.stringMetatable.makeReadOnly().put("__index", globals.get("string"));
  }

  /** Creates a table that raises an error when an undefined name is read. */
  public static LuaTable createStrictTable() {
    LuaTable metatable = new LuaTable();
    defineFunction(
        metatable,
        "__index",
        args -> {
          throw LuaException.withLocation(
              LuaValues.isStringOrNumber(args.get(2))
                  ? "Script attempted to access nonexistent global variable '"
                      + args.getString(2)
                      + "'"
                  : "Second argument to luaProtectedTableError must be a string or number");
        });
    LuaTable table = new LuaTable();
    table.metatable = metatable.makeReadOnly();
    return table;
  }

  public void setGlobal(String name, Object value) {
    globals.put(name, value);
  }

  /** Hides all globals except {@code name} until {@link #resetState}. */
  public void restrictGlobalsTo(String name, Object value) {
    for (Object key : globals.getKeys()) {
      hiddenGlobals.put(key, globals.get(key));
      globals.put(key, NIL);
    }
    setGlobal(name, value);
  }

  /** See {@link LuaInterpreter#compileChunk}. */
  public LuaFunction compileChunk(String source, String chunkName) {
    LuaClosure chunk = interpreter.compileChunk(source, chunkName, globals);
    return args -> {
      // An earlier run may have called setfenv.
      chunk.environment = globals;
      return chunk.call(args);
    };
  }

  /** Must be called after each script. */
  public void resetState() {
    interpreter.resetState();
    hiddenGlobals.forEach(globals::put);
    hiddenGlobals.clear();
  }
}
