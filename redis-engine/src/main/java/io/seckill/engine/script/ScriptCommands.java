package io.seckill.engine.script;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.command.RedisCommand.Flag;
import io.seckill.engine.lua.LuaException;
import io.seckill.engine.lua.library.LuaSandbox;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.RedisNumbers;
import io.seckill.engine.script.CompiledScriptCache.Script;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;

/** {@code EVAL} and {@code SCRIPT}. The log records a script's commands, never the script. */
public final class ScriptCommands {

  public final FunctionCommands functions;

  private final ScriptRunner runner;
  private final LuaSandbox sandbox;
  private final CompiledScriptCache cache = new CompiledScriptCache();

  public ScriptCommands(ScriptHost host) {
    runner = new ScriptRunner(host);
    sandbox = new LuaSandbox(runner::runCheckpoint);
    functions = new FunctionCommands(runner, host.getKeyspace());
  }

  public void registerCommands(CommandTable table) {
    sandbox.setGlobal("redis", RedisLuaApi.createTable(runner, sandbox.interpreter, table));
    table.beginGroup("scripting");
    functions.registerCommands(table);
    registerWithReadOnlyVariant(table, "eval", call -> handleEval(call, false));
    registerWithReadOnlyVariant(table, "evalsha", call -> handleEval(call, true));
    table.addCommand("script|load", 3, this::handleLoad).withFlags(Flag.NOSCRIPT);
    table.addCommand("script|exists", -3, this::handleExists).withFlags(Flag.NOSCRIPT);
    table.addCommand("script|flush", -2, this::handleFlush).withFlags(Flag.NOSCRIPT);
    table
        .addCommand("script|kill", 2, runner::handleKill)
        .withFlags(Flag.NOSCRIPT, Flag.ALLOW_BUSY);
  }

  static void registerWithReadOnlyVariant(
      CommandTable table, String name, RedisCommand.Handler handler) {
    table.addCommand(name, -3, handler).withFlags(Flag.NOSCRIPT, Flag.MAY_WRITE).withCountedKeys(2);
    table
        .addCommand(name + "_ro", -3, handler)
        .withFlags(Flag.NOSCRIPT, Flag.READONLY)
        .withCountedKeys(2);
  }

  public boolean isRunning() {
    return runner.getRunningCall() != null;
  }

  /** Whether {@code args} invokes a script or function with the {@code no-writes} flag. */
  public boolean isDeclaredReadOnly(RedisCommand command, byte[][] args) {
    Set<ScriptFlag> flags;
    try {
      flags =
          switch (command.name) {
            case "fcall" -> functions.findFlags(ByteStrings.toLowerCase(args[1]));
            case "evalsha" ->
                Optional.ofNullable(cache.findScript(ByteStrings.toLowerCase(args[1])))
                    .map(Script::flags)
                    .orElse(null);
            case "eval" ->
                Optional.ofNullable(Shebang.of(ByteStrings.toLatin1(args[1]), ""))
                    .map(ScriptCommands::parseFlags)
                    .orElse(null);
            default -> null;
          };
    } catch (RedisCommandException invalidShebang) {
      return false;
    }
    return flags != null && flags.contains(ScriptFlag.NO_WRITES);
  }

  public RedisCommandException createBusyError() {
    return runner.createBusyError();
  }

  public int getCachedScriptCount() {
    return cache.size();
  }

  private void handleEval(CommandCall call, boolean bySha) {
    if (bySha && call.args[1].length != 40) {
      throw createNoScriptError();
    }
    int firstArgIndex = ScriptRunner.findFirstArgIndex(call, RedisNumbers.NOT_INTEGER_MESSAGE);
    String sha = bySha ? call.getLowerCase(1) : computeSha1(call.args[1]);
    Script script = cache.findScript(sha);
    if (script == null) {
      if (bySha) {
        throw createNoScriptError();
      }
      script = compileScript(call.getString(1));
      cache.putEvictableScript(sha, script);
    }
    sandbox.setGlobal("KEYS", ScriptRunner.toLuaArray(call, 3, firstArgIndex));
    sandbox.setGlobal("ARGV", ScriptRunner.toLuaArray(call, firstArgIndex, call.getArgCount()));
    runner.runScript(call, sha, script.flags(), sandbox, script.function()::call);
  }

  private static RedisCommandException createNoScriptError() {
    return new RedisCommandException("NOSCRIPT No matching script. Please use EVAL.");
  }

  private void handleLoad(CommandCall call) {
    String sha = computeSha1(call.args[2]);
    Script cachedScript = cache.findScript(sha);
    cache.putPinnedScript(
        sha, cachedScript != null ? cachedScript : compileScript(call.getString(2)));
    call.out.writeBulk(sha);
  }

  private Script compileScript(String source) {
    Shebang shebang = Shebang.of(source, "Invalid script shebang");
    Set<ScriptFlag> flags = shebang == null ? null : parseFlags(shebang);
    String code = shebang == null ? source : shebang.code();
    try {
      return new Script(sandbox.compileChunk(code, "@user_script"), flags, source.length());
    } catch (LuaException e) {
      throw RedisCommandException.of("Error compiling script (new function): " + e.getMessage());
    }
  }

  private static Set<ScriptFlag> parseFlags(Shebang shebang) {
    if (!shebang.getEngineName().equals("lua")) {
      throw RedisCommandException.of(
          "Unexpected engine in script shebang: #!" + shebang.getEngineName());
    }
    Set<ScriptFlag> flags = EnumSet.noneOf(ScriptFlag.class);
    for (String option : shebang.getOptions()) {
      if (!option.startsWith("flags=")) {
        throw RedisCommandException.of("Unknown lua shebang option: " + option);
      }
      for (String label :
          option.equals("flags=") ? new String[0] : option.substring(6).split(",", -1)) {
        flags.add(
            ScriptFlag.of(label)
                .orElseThrow(
                    () -> RedisCommandException.of("Unexpected flag in script shebang: " + label)));
      }
    }
    return flags;
  }

  private void handleExists(CommandCall call) {
    call.out.writeArrayHeader(call.getArgCount() - 2L);
    call.getArgsFrom(2)
        .forEach(sha -> call.out.writeFlag(cache.findScript(ByteStrings.toLowerCase(sha)) != null));
  }

  private void handleFlush(CommandCall call) {
    checkFlushMode(call);
    cache.clear();
    call.out.writeOk();
  }

  static void checkFlushMode(CommandCall call) {
    call.requireCondition(
        call.getArgCount() == 2
            || (call.getArgCount() == 3 && (call.isArg(2, "sync") || call.isArg(2, "async"))),
        call.isArg(0, "script")
            ? "SCRIPT FLUSH only support SYNC|ASYNC option"
            : "FUNCTION FLUSH only supports SYNC|ASYNC option");
  }

  static String computeSha1(byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
