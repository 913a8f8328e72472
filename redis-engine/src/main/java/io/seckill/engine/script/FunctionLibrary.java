package io.seckill.engine.script;

import static io.seckill.engine.lua.LuaValues.NIL;
import static io.seckill.engine.script.RedisLuaApi.requireCondition;

import io.seckill.engine.lua.LuaFunction;
import io.seckill.engine.lua.LuaTable;
import io.seckill.engine.lua.LuaValues;
import io.seckill.engine.lua.library.LuaArguments;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.ReplyBuffer;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A function library: its source, and the functions that it registered as it loaded. */
record FunctionLibrary(String name, String source, Map<String, FunctionLibrary.Entry> functions) {
  static final String INVALID_NAME_MESSAGE =
      "Library names can only contain letters, numbers, or underscores(_) and must be at least one character long";

  record Entry(
      String name, LuaFunction callback, @Nullable String description, Set<ScriptFlag> flags) {}

  /** Creates an empty library from the metadata in {@code shebang}. */
  static FunctionLibrary fromShebang(String source, Shebang shebang) {
    String name = null;
    for (String option : shebang.getOptions()) {
      if (!option.toLowerCase(Locale.ROOT).startsWith("name=")) {
        throw RedisCommandException.of("Invalid metadata value given: " + option);
      }
      if (name != null) {
        throw RedisCommandException.of(
            "Invalid metadata value, name argument was given multiple times");
      }
      name = option.substring("name=".length());
    }
    if (name == null) {
      throw RedisCommandException.of("Library name was not given");
    }
    if (!name.matches("\\w+")) {
      throw RedisCommandException.of(INVALID_NAME_MESSAGE);
    }
    if (!shebang.getEngineName().equalsIgnoreCase("lua")) {
      throw RedisCommandException.of("Engine '" + shebang.getEngineName() + "' not found");
    }
    return new FunctionLibrary(name, source, new LinkedHashMap<>());
  }

  /** {@code redis.register_function}. */
  void registerFunction(LuaArguments args) {
    requireCondition(
        args.getArgCount() == 1 || args.getArgCount() == 2,
        "wrong number of arguments to redis.register_function");
    Entry entry =
        args.getArgCount() == 1 ? fromTable(args.get(1)) : fromPair(args.get(1), args.get(2));
    requireCondition(entry.name.matches("\\w+"), INVALID_NAME_MESSAGE);
    requireCondition(
        functions.putIfAbsent(entry.name.toLowerCase(Locale.ROOT), entry) == null,
        "Function already exists in the library");
  }

  private static Entry fromPair(Object name, Object callback) {
    requireCondition(
        LuaValues.isStringOrNumber(name),
        "first argument to redis.register_function must be a string");
    requireCondition(
        callback instanceof LuaFunction,
        "second argument to redis.register_function must be a function");
    return new Entry(LuaValues.toLuaString(name), (LuaFunction) callback, null, Set.of());
  }

  private static Entry fromTable(Object argument) {
    requireCondition(
        argument instanceof LuaTable,
        "calling redis.register_function with a single argument is only applicable to Lua table (representing named arguments).");
    LuaTable table = (LuaTable) argument;
    for (Object key : table.getKeys()) {
      requireCondition(
          LuaValues.isStringOrNumber(key),
          "named argument key given to redis.register_function is not a string");
      requireCondition(
          LuaValues.toLuaString(key).matches("function_name|callback|description|flags"),
          "unknown argument given to redis.register_function");
    }
    Object name = table.get("function_name");
    Object callback = table.get("callback");
    Object description = table.get("description");
    Object flagLabels = table.get("flags");
    requireCondition(
        name == NIL || LuaValues.isStringOrNumber(name),
        "function_name argument given to redis.register_function must be a string");
    requireCondition(
        callback == NIL || callback instanceof LuaFunction,
        "callback argument given to redis.register_function must be a function");
    requireCondition(
        description == NIL || LuaValues.isStringOrNumber(description),
        "description argument given to redis.register_function must be a string");
    requireCondition(
        flagLabels == NIL || flagLabels instanceof LuaTable,
        "flags argument to redis.register_function must be a table representing function flags");
    Set<ScriptFlag> flags = EnumSet.noneOf(ScriptFlag.class);
    for (int i = 1; flagLabels instanceof LuaTable list && list.get(i) != NIL; i++) {
      Optional<ScriptFlag> flag =
          ScriptFlag.of(LuaValues.toLuaString(list.get(i)).toLowerCase(Locale.ROOT));
      requireCondition(flag.isPresent(), "unknown flag given");
      flag.ifPresent(flags::add);
    }
    requireCondition(name != NIL, "redis.register_function must get a function name argument");
    requireCondition(callback != NIL, "redis.register_function must get a callback argument");
    return new Entry(
        LuaValues.toLuaString(name),
        (LuaFunction) callback,
        description == NIL ? null : LuaValues.toLuaString(description),
        flags);
  }

  /** Writes this library's entry in {@code FUNCTION LIST}. */
  void writeDescription(ReplyBuffer out, boolean withCode) {
    out.writeMapHeader(withCode ? 4 : 3);
    out.writeMapKey("library_name").writeBulk(name);
    out.writeMapKey("engine").writeBulk("LUA");
    out.writeMapKey("functions").writeArrayHeader(functions.size());
    for (Entry entry : functions.values()) {
      out.writeMapHeader(3);
      out.writeMapKey("name").writeBulk(entry.name);
      out.writeMapKey("description")
          .writeBulk(entry.description == null ? null : ByteStrings.of(entry.description));
      out.writeMapKey("flags").writeSetHeader(entry.flags.size());
      entry.flags.forEach(flag -> out.writeSimpleString(flag.getLabel()));
    }
    if (withCode) {
      out.writeMapKey("library_code").writeBulk(source);
    }
  }
}
