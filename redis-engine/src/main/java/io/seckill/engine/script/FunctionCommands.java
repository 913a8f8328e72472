package io.seckill.engine.script;

import static io.seckill.engine.lua.LuaValues.NO_VALUES;
import static io.seckill.engine.lua.library.BuiltinFunction.defineFunction;
import static java.util.Objects.requireNonNull;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.RedisCommand.Flag;
import io.seckill.engine.keyspace.Keyspace;
import io.seckill.engine.lua.LuaException;
import io.seckill.engine.lua.LuaFunction;
import io.seckill.engine.lua.LuaTable;
import io.seckill.engine.lua.ScriptAbortedError;
import io.seckill.engine.lua.library.LuaSandbox;
import io.seckill.engine.protocol.GlobMatcher;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.rdb.DumpPayloads;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code FUNCTION} and {@code FCALL}. Unlike scripts, libraries are data: they are logged. */
public final class FunctionCommands {
  private static final long LOAD_TIMEOUT_NANOS = 500_000_000;

  private final ScriptRunner runner;
  private final Keyspace keyspace;
  private final LuaSandbox sandbox = new LuaSandbox(this::runCheckpoint);
  private Map<String, FunctionLibrary> libraries = new LinkedHashMap<>();
  private Map<String, FunctionLibrary.Entry> functions = new HashMap<>();
  private @Nullable FunctionLibrary loadingLibrary;
  private long loadStartNanos;

  FunctionCommands(ScriptRunner runner, Keyspace keyspace) {
    this.runner = runner;
    this.keyspace = keyspace;
  }

  void registerCommands(CommandTable table) {
    sandbox.setGlobal("redis", RedisLuaApi.createTable(runner, sandbox.interpreter, table));
    ScriptCommands.registerWithReadOnlyVariant(table, "fcall", this::handleFcall);
    table
        .addAllocatingWriteCommand("function|load", -3, this::handleLoad)
        .withoutKeys()
        .withFlags(Flag.NOSCRIPT);
    table
        .addAllocatingWriteCommand("function|restore", -3, this::handleRestore)
        .withoutKeys()
        .withFlags(Flag.NOSCRIPT);
    table
        .addWriteCommand("function|delete", 3, this::handleDelete)
        .withoutKeys()
        .withFlags(Flag.NOSCRIPT);
    table
        .addWriteCommand("function|flush", -2, this::handleFlush)
        .withoutKeys()
        .withFlags(Flag.NOSCRIPT);
    table
        .addCommand(
            "function|dump",
            2,
            call -> call.out.writeBulk(DumpPayloads.encodeLibraries(getLibrarySources())))
        .withFlags(Flag.NOSCRIPT);
    table.addCommand("function|list", -2, this::handleList).withFlags(Flag.NOSCRIPT);
    table
        .addCommand("function|stats", 2, this::handleStats)
        .withFlags(Flag.NOSCRIPT, Flag.ALLOW_BUSY);
    table
        .addCommand("function|kill", 2, runner::handleKill)
        .withFlags(Flag.NOSCRIPT, Flag.ALLOW_BUSY);
  }

  public List<String> getLibrarySources() {
    return libraries.values().stream().map(FunctionLibrary::source).toList();
  }

  /** Adds a library that was read from a snapshot. */
  public void addLibrary(String source) {
    installLibraries(libraries, List.of(source), false);
  }

  @Nullable Set<ScriptFlag> findFlags(String function) {
    FunctionLibrary.Entry entry = functions.get(function);
    return entry == null ? null : entry.flags();
  }

  private void runCheckpoint() {
    if (loadingLibrary == null) {
      runner.runCheckpoint();
    } else if (!keyspace.replaying && System.nanoTime() - loadStartNanos > LOAD_TIMEOUT_NANOS) {
      throw new ScriptAbortedError("ERR FUNCTION LOAD timeout");
    }
  }

  private void handleFcall(CommandCall call) {
    FunctionLibrary.Entry entry = functions.get(call.getLowerCase(1));
    if (entry == null) {
      throw RedisCommandException.of("Function not found");
    }
    int firstArgIndex = ScriptRunner.findFirstArgIndex(call, "Bad number of keys provided");
    runner.runScript(
        call,
        entry.name(),
        entry.flags(),
        sandbox,
        () ->
            entry
                .callback()
                .call(
                    ScriptRunner.toLuaArray(call, 3, firstArgIndex),
                    ScriptRunner.toLuaArray(call, firstArgIndex, call.getArgCount())));
  }

  private void handleLoad(CommandCall call) {
    for (int i = 2; i < call.getArgCount() - 1; i++) {
      call.requireCondition(call.isArg(i, "replace"), "Unknown option given: " + call.getString(i));
    }
    call.out.writeBulk(
        installLibraries(
            libraries, List.of(call.getString(call.getArgCount() - 1)), call.getArgCount() > 3));
  }

  private void handleRestore(CommandCall call) {
    if (call.getArgCount() > 4) {
      throw call.createSubcommandError();
    }
    String policy = call.getArgCount() == 4 ? call.getLowerCase(3) : "append";
    call.requireCondition(
        policy.matches("flush|append|replace"),
        "Wrong restore policy given, value should be either FLUSH, APPEND or REPLACE.");
    installLibraries(
        policy.equals("flush") ? Map.of() : libraries,
        DumpPayloads.decodeLibraries(call.args[2]),
        policy.equals("replace"));
    call.out.writeOk();
  }

  private void handleDelete(CommandCall call) {
    Map<String, FunctionLibrary> retainedLibraries = new LinkedHashMap<>(libraries);
    call.requireCondition(retainedLibraries.remove(call.getString(2)) != null, "Library not found");
    installLibraries(retainedLibraries, List.of(), false);
    call.out.writeOk();
  }

  private void handleFlush(CommandCall call) {
    if (call.getArgCount() > 3) {
      throw call.createSubcommandError();
    }
    ScriptCommands.checkFlushMode(call);
    installLibraries(Map.of(), List.of(), false);
    call.out.writeOk();
  }

  /**
   * Atomically replaces all libraries with {@code retainedLibraries} plus {@code sources}. Returns
   * the last library's name.
   */
  private String installLibraries(
      Map<String, FunctionLibrary> retainedLibraries, List<String> sources, boolean replace) {
    Map<String, FunctionLibrary> installedLibraries = new LinkedHashMap<>(retainedLibraries);
    String name = "";
    for (String source : sources) {
      Shebang shebang = Shebang.of(source, "Invalid library metadata");
      if (shebang == null) {
        throw RedisCommandException.of("Missing library metadata");
      }
      FunctionLibrary library = FunctionLibrary.fromShebang(source, shebang);
      name = library.name();
      if (installedLibraries.put(name, library) != null && !replace) {
        throw RedisCommandException.of("Library '" + name + "' already exists");
      }
      evaluateLibrary(library, shebang.code());
    }
    Map<String, FunctionLibrary.Entry> functionsByName = new HashMap<>();
    for (FunctionLibrary library : installedLibraries.values()) {
      library
          .functions()
          .forEach(
              (key, entry) -> {
                if (functionsByName.put(key, entry) != null) {
                  throw RedisCommandException.of("Function " + entry.name() + " already exists");
                }
              });
    }
    libraries = installedLibraries;
    functions = functionsByName;
    keyspace.changeCount++;
    return name;
  }

  private void evaluateLibrary(FunctionLibrary library, String code) {
    LuaFunction chunk;
    try {
      chunk = sandbox.compileChunk(code, "@user_function");
    } catch (LuaException e) {
      throw RedisCommandException.of("Error compiling function: " + e.getMessage());
    }
    loadingLibrary = library;
    loadStartNanos = System.nanoTime();
    sandbox.restrictGlobalsTo("redis", createLoadTimeApi());
    try {
      chunk.call();
    } catch (ScriptAbortedError abort) {
      throw RedisCommandException.of("Error registering functions: " + abort.getMessage());
    } catch (LuaException | RedisCommandException | StackOverflowError failure) {
      throw RedisCommandException.of(
          "Error registering functions: "
              + ScriptRunner.getErrorMessage(sandbox.interpreter.toErrorValue(failure)));
    } finally {
      loadingLibrary = null;
      sandbox.resetState();
    }
    if (library.functions().isEmpty()) {
      throw RedisCommandException.of("No functions registered");
    }
  }

  private LuaTable createLoadTimeApi() {
    LuaTable redis = RedisLuaApi.addLoadTimeApi(LuaSandbox.createStrictTable());
    defineFunction(
        redis,
        "register_function",
        args -> {
          RedisLuaApi.requireCondition(
              loadingLibrary != null,
              "redis.register_function can only be called on FUNCTION LOAD command");
          requireNonNull(loadingLibrary).registerFunction(args);
          return NO_VALUES;
        });

    return redis.makeReadOnly();
  }

  private void handleList(CommandCall call) {
    boolean withCode = false;
    String pattern = null;
    for (int i = 2; i < call.getArgCount(); i++) {
      if (!withCode && call.isArg(i, "withcode")) {
        withCode = true;
      } else {
        call.requireCondition(
            pattern == null && call.isArg(i, "libraryname"),
            "Unknown argument " + call.getString(i));
        call.requireCondition(++i < call.getArgCount(), "library name argument was not given");
        pattern = call.getString(i);
      }
    }
    String namePattern = pattern == null ? "*" : pattern;
    List<FunctionLibrary> matchingLibraries =
        libraries.values().stream()
            .filter(library -> GlobMatcher.matches(namePattern, library.name()))
            .toList();
    call.out.writeArrayHeader(matchingLibraries.size());
    for (FunctionLibrary library : matchingLibraries) {
      library.writeDescription(call.out, withCode);
    }
  }

  private void handleStats(CommandCall call) {
    CommandCall runningCall = runner.getRunningCall();
    if (runningCall != null && !runner.isRunningFunction()) {
      throw runner.createBusyError();
    }
    call.out.writeMapHeader(2);
    call.out.writeBulk("running_script");
    if (runningCall == null) {
      call.out.writeNull();
    } else {
      call.out.writeMapHeader(3);
      call.out.writeMapKey("name").writeBulk(runningCall.args[1]);
      call.out.writeMapKey("command").writeBulkArray(runningCall.getArgsFrom(0));
      call.out.writeMapKey("duration_ms").writeInteger(runner.getElapsedMillis());
    }
    call.out.writeMapKey("engines").writeMapHeader(1);
    call.out.writeMapKey("LUA").writeMapHeader(2);
    call.out.writeMapKey("libraries_count").writeInteger(libraries.size());
    call.out.writeMapKey("functions_count").writeInteger(functions.size());
  }
}
