package io.seckill.engine.script;

import static io.seckill.engine.lua.LuaValues.NIL;
import static io.seckill.engine.lua.LuaValues.NO_VALUES;
import static io.seckill.engine.lua.LuaValues.boxNumber;
import static io.seckill.engine.lua.library.BuiltinFunction.defineFunction;

import io.seckill.engine.command.CommandTable;
import io.seckill.engine.logging.EngineLog;
import io.seckill.engine.lua.LuaException;
import io.seckill.engine.lua.LuaFunction;
import io.seckill.engine.lua.LuaInterpreter;
import io.seckill.engine.lua.LuaTable;
import io.seckill.engine.lua.LuaValues;
import io.seckill.engine.lua.library.LuaArguments;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisVersion;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The {@code redis} table that is exposed to scripts. */
final class RedisLuaApi {
  private static final List<String> LOG_LEVELS =
      List.of("LOG_DEBUG", "LOG_VERBOSE", "LOG_NOTICE", "LOG_WARNING");

  private RedisLuaApi() {}

  /** Adds the members that are available while a library loads. {@code redis} stays writable. */
  static LuaTable addLoadTimeApi(LuaTable redis) {
    LOG_LEVELS.forEach(level -> redis.put(level, boxNumber(LOG_LEVELS.indexOf(level))));
    redis.put("REDIS_VERSION", RedisVersion.NAME);
    redis.put("REDIS_VERSION_NUM", boxNumber(RedisVersion.NUMBER));
    defineFunction(redis, "log", RedisLuaApi::handleLog);
    return redis;
  }

  static LuaTable createTable(
      ScriptRunner runner, LuaInterpreter interpreter, CommandTable commands) {
    LuaTable redis = addLoadTimeApi(new LuaTable());
    redis.put(
        "call",
        (LuaFunction)
            luaArgs -> interpreter.runOnHostThread(() -> runner.callCommand(luaArgs, true)));
    redis.put(
        "pcall",
        (LuaFunction)
            luaArgs -> interpreter.runOnHostThread(() -> runner.callCommand(luaArgs, false)));
    defineFunction(
        redis,
        "error_reply",
        args ->
            createReplyTable(
                args,
                () ->
                    LuaReplyConverter.createErrorTable(args.getString(1).replaceFirst("^-", ""))));
    defineFunction(
        redis,
        "status_reply",
        args -> createReplyTable(args, () -> LuaReplyConverter.createStatusTable(args.get(1))));
    defineFunction(redis, "sha1hex", RedisLuaApi::handleSha1Hex);
    defineFunction(redis, "setresp", args -> handleSetResp(args, runner));
    defineFunction(redis, "acl_check_cmd", args -> handleAclCheckCommand(args, commands));
    // Effects are always logged and there is no replica, so these are no-ops.
    defineFunction(redis, "replicate_commands", args -> true);
    defineFunction(redis, "set_repl", RedisLuaApi::handleSetRepl);
    defineFunction(redis, "breakpoint", args -> false);
    defineFunction(redis, "debug", args -> NO_VALUES);
    Map.of("REPL_NONE", 0, "REPL_AOF", 1, "REPL_SLAVE", 2, "REPL_REPLICA", 2, "REPL_ALL", 3)
        .forEach((name, number) -> redis.put(name, boxNumber(number)));
    return redis.makeReadOnly();
  }

  static void requireCondition(boolean condition, String errorMessage) {
    if (!condition) {
      throw LuaException.of(LuaReplyConverter.createErrorTable("ERR " + errorMessage));
    }
  }

  private static Object createReplyTable(LuaArguments args, Supplier<Object> table) {
    return args.getArgCount() == 1 && args.get(1) instanceof String
        ? table.get()
        : LuaReplyConverter.createErrorTable("ERR wrong number or type of arguments");
  }

  /** Returns the first argument as an int, or 0. */
  private static int getFirstInt(LuaArguments args) {
    return LuaValues.toNumber(args.get(1)) instanceof Double number ? number.intValue() : 0;
  }

  private static Object handleSha1Hex(LuaArguments args) {
    requireCondition(args.getArgCount() == 1, "wrong number of arguments");
    return ScriptCommands.computeSha1(
        ByteStrings.of(LuaValues.isStringOrNumber(args.get(1)) ? args.getString(1) : ""));
  }

  private static Object handleSetResp(LuaArguments args, ScriptRunner runner) {
    requireCondition(args.getArgCount() == 1, "redis.setresp() requires one argument.");
    requireCondition(
        getFirstInt(args) == 2 || getFirstInt(args) == 3, "RESP version must be 2 or 3.");
    runner.setResp3(getFirstInt(args) == 3);
    return NO_VALUES;
  }

  private static Object handleSetRepl(LuaArguments args) {
    requireCondition(args.getArgCount() == 1, "redis.set_repl() requires one argument.");
    requireCondition(
        (getFirstInt(args) & ~3) == 0,
        "Invalid replication flags. Use REPL_AOF, REPL_REPLICA, REPL_ALL or REPL_NONE.");
    return NO_VALUES;
  }

  private static Object handleAclCheckCommand(LuaArguments args, CommandTable commands) {
    requireCondition(
        args.getArgCount() > 0, "Please specify at least one argument for this redis lib call");
    requireCondition(
        commands.findCommand(ByteStrings.of(args.getString(1))) != null,
        "Invalid command passed to redis.acl_check_cmd()");
    return true;
  }

  private static Object handleLog(LuaArguments args) {
    requireCondition(args.getArgCount() >= 2, "redis.log() requires two arguments or more.");
    requireCondition(
        LuaValues.toNumber(args.get(1)) != NIL, "First argument must be a number (log level).");
    requireCondition(
        getFirstInt(args) >= 0 && getFirstInt(args) < LOG_LEVELS.size(), "Invalid debug level.");
    if (getFirstInt(args) >= LOG_LEVELS.indexOf("LOG_NOTICE")) {
      EngineLog.logWarning(
          IntStream.rangeClosed(2, args.getArgCount())
              .filter(index -> LuaValues.isStringOrNumber(args.get(index)))
              .mapToObj(args::getString)
              .collect(Collectors.joining(" ", "Script: ", "")));
    }
    return NO_VALUES;
  }
}
