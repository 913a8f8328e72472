package io.seckill.engine.storage;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandHost;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.command.RedisCommand.Flag;
import io.seckill.engine.config.EngineConfig;
import io.seckill.engine.config.EngineStartupException;
import io.seckill.engine.datatype.SegmentedHashTable;
import io.seckill.engine.keyspace.Keyspace;
import io.seckill.engine.keyspace.KeyspaceDatabase;
import io.seckill.engine.logging.EngineLog;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.script.FunctionCommands;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Persists the data in an append-only log or, with {@code appendonly no}, only in {@code dump.rdb}.
 */
public final class PersistenceManager {
  private static final Set<String> GROUPS_WITHOUT_DATA_ACCESS = Set.of("connection", "server");

  private final CommandHost host;
  private final FunctionCommands functions;
  private final Keyspace keyspace;
  private final EngineConfig config;
  private final EngineDataDirectory directory;
  private final SnapshotScheduler snapshots;
  private final ExecutorService syncExecutor =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("engine-fsync").daemon().factory());

  private @Nullable AppendOnlyLog appendOnlyLog;
  private boolean syncAlways;
  private boolean syncOnce;

  /** Locks the data directory. */
  public PersistenceManager(CommandHost host, FunctionCommands functions) {
    this.host = host;
    this.functions = functions;
    this.keyspace = host.getKeyspace();
    this.config = host.getConfig();
    try {
      this.directory = new EngineDataDirectory(config.getPath("dir"));
    } catch (IOException e) {
      throw createDirectoryError(config, e);
    }
    this.snapshots = new SnapshotScheduler(keyspace, config, functions, directory);
  }

  private static EngineStartupException createDirectoryError(EngineConfig config, Exception cause) {
    return new EngineStartupException(
        "Cannot use the directory " + config.getPath("dir") + ": " + cause, cause);
  }

  public void registerCommands(CommandTable table) {
    table.addAdminCommand("save", 1, this::handleSave).withFlags(Flag.NO_MULTI);
    table.addAdminCommand("bgsave", -1, this::handleBgSave);
    table.addAdminCommand("bgrewriteaof", 1, this::handleBgRewriteAof);
    table
        .addCommand("lastsave", 1, call -> call.out.writeInteger(snapshots.savedAtMillis / 1000))
        .markFast();
  }

  public void loadData() {
    try {
      directory.cleanUpAfterCrash();
      DatasetLoader loader = new DatasetLoader(host, functions, directory);
      loader.loadDataset(snapshots.getDumpPath());
      snapshots.savedChangeCount = keyspace.changeCount;
      if (loader.generation > 0) {
        appendOnlyLog = new AppendOnlyLog(directory, loader.generation, loader.validBytes);
        snapshots.baseBytes =
            directory.getGenerationFile(loader.generation, "rdb").toFile().length();
      }
      applyConfig();
    } catch (IOException | UncheckedIOException e) {
      throw createDirectoryError(config, e);
    } catch (OutOfMemoryError e) {
      keyspace.getDatabases().forEach(KeyspaceDatabase::clear);
      throw new EngineStartupException(
          "The data in " + directory.path + " does not fit in the heap: raise -Xmx", e);
    }
  }

  /**
   * Applies the current options. Enabling or disabling the log saves a snapshot on the calling
   * thread.
   */
  public void applyConfig() throws IOException {
    AppendOnlyLog previousLog = appendOnlyLog;
    if (config.isEnabled("appendonly") && previousLog == null) {
      startLog();
    } else if (!config.isEnabled("appendonly") && previousLog != null) {
      snapshots.saveDump();
      directory.deleteAllGenerations();
      appendOnlyLog = null;
      previousLog.close();
    }
    syncAlways = config.getString("appendfsync").equals("always");
  }

  private void startLog() throws IOException {
    snapshots.cancelJob();
    directory.deleteGenerationsBefore(Long.MAX_VALUE);
    DatasetSnapshot snapshot = DatasetSnapshot.of(keyspace, functions);
    boolean hasNoData =
        snapshot.libraries().isEmpty()
            && snapshot.databases().stream().allMatch(SegmentedHashTable::isRemovable)
            && !Files.exists(snapshots.getDumpPath());
    // The empty log is created first: until its snapshot exists, startup treats it as no data.
    AppendOnlyLog newLog = new AppendOnlyLog(directory, hasNoData ? 1 : 2, 0);
    try {
      if (!hasNoData) {
        snapshot.writeFile(directory, directory.getGenerationFile(2, "rdb"));
      }
    } catch (IOException e) {
      newLog.close();
      throw e;
    }
    snapshots.baseBytes = directory.getGenerationFile(2, "rdb").toFile().length();
    appendOnlyLog = newLog;
  }

  /** Must be called before a write command executes. */
  public void reserveLogCapacity(byte[][] args) {
    if (appendOnlyLog != null) {
      // No write, even the rest of a script, may depend on a modification that is not in the log.
      if (appendOnlyLog.diverged) {
        throw createMisconfError(AppendOnlyLog.DIVERGED_MESSAGE);
      }
      appendOnlyLog.writer.reserveCapacity(args);
    }
  }

  public void appendCommand(int db, byte[][] args) {
    if (appendOnlyLog != null) {
      appendOnlyLog.writer.appendCommand(db, keyspace.nowMillis, args);
    }
  }

  /** Marks everything appended so far as committable: no script or transaction is in progress. */
  public void markCommitBoundary() {
    if (appendOnlyLog != null) {
      appendOnlyLog.writer.markCommitBoundary();
    }
  }

  /** Returns false if this cycle's replies must not be sent. */
  public boolean commitLog() {
    AppendOnlyLog currentLog = appendOnlyLog;
    boolean durable = currentLog == null || currentLog.commitPendingWrites(syncAlways);
    if (currentLog != null && syncOnce && !syncAlways) {
      currentLog.syncWriter(currentLog.writer);
      durable &= !currentLog.needsSnapshot();
    }
    syncOnce = false;
    return durable;
  }

  public void requestSync() {
    syncOnce = true;
  }

  /** Returns the error that rejects {@code command} during a disk failure, or null. */
  public @Nullable RedisCommandException findRejection(boolean isWrite, RedisCommand command) {
    if (appendOnlyLog == null) {
      return isWrite
              && !snapshots.lastSaveSucceeded
              && config.isEnabled("stop-writes-on-bgsave-error")
              && !config.getString("save").isEmpty()
          ? new RedisCommandException(
              "MISCONF Redis is configured to save RDB snapshots, but it's currently unable to persist to disk. Commands that may modify the data set are disabled.")
          : null;
    }
    IOException failure = appendOnlyLog.failure;
    return failure != null
            && (isWrite
                || (appendOnlyLog.hasUnwrittenData
                    && (command.hasFlag(Flag.READONLY)
                        || !GROUPS_WITHOUT_DATA_ACCESS.contains(command.group))))
        ? createMisconfError(failure.getMessage())
        : null;
  }

  private static RedisCommandException createMisconfError(@Nullable String cause) {
    return new RedisCommandException("MISCONF Errors writing to the AOF file: " + cause);
  }

  /**
   * Records that a write was partially applied, so the log may not reproduce the data in memory.
   */
  public void markDiverged() {
    if (appendOnlyLog != null) {
      appendOnlyLog.markDiverged();
      snapshots.compactionRequested = true;
    }
  }

  public void pollSnapshotJobs() {
    if (appendOnlyLog == null || !appendOnlyLog.hasUnwrittenData) {
      snapshots.pollOrStartJob(appendOnlyLog, syncAlways);
    }
  }

  public void runPerSecondTasks() {
    if (appendOnlyLog != null) {
      appendOnlyLog.tryRecover();
      if (config.getString("appendfsync").equals("everysec")) {
        appendOnlyLog.syncInBackground(syncExecutor);
      }
    }
    snapshots.requestSnapshotIfDue(appendOnlyLog);
  }

  private void handleSave(CommandCall call) {
    call.requireCondition(!snapshots.isSaving(), "Background save already in progress");
    try {
      snapshots.saveDump();
    } catch (IOException e) {
      throw RedisCommandException.of("Cannot save: " + e.getMessage());
    }
    call.out.writeOk();
  }

  private void handleBgSave(CommandCall call) {
    call.requireSyntax(
        call.getArgCount() == 1 || (call.getArgCount() == 2 && call.isArg(1, "schedule")));
    call.requireCondition(!snapshots.isSaving(), "Background save already in progress");
    call.out.writeSimpleString(
        "Background saving "
            + (snapshots.isCompacting() || !call.session.mayBlock() ? "scheduled" : "started"));
    snapshots.saveRequested = true;
  }

  private void handleBgRewriteAof(CommandCall call) {
    call.requireCondition(
        !snapshots.isCompacting(), "Background append only file rewriting already in progress");
    call.out.writeSimpleString(
        "Background append only file rewriting "
            + (snapshots.isSaving() || !call.session.mayBlock() ? "scheduled" : "started"));
    snapshots.compactionRequested = true;
  }

  /** Saves a dump if {@code forced} or if it is the only persistence. Returns false on failure. */
  public boolean saveOnShutdown(boolean forced) {
    try {
      if (forced || persistsOnlyToDump()) {
        snapshots.saveDump();
      }
      return true;
    } catch (IOException e) {
      EngineLog.logWarning("Cannot save " + snapshots.getDumpPath() + ": " + e);
      return false;
    }
  }

  /**
   * Handles a shutdown that aborted a script. Returns false if skipping the save loses other
   * writes.
   */
  public boolean skipSaveOnShutdown() {
    if (persistsOnlyToDump()) {
      EngineLog.logWarning(
          "A script did not terminate before shutdown, so the writes since the last save are lost");
    }
    return !persistsOnlyToDump();
  }

  private boolean persistsOnlyToDump() {
    return appendOnlyLog == null && !config.getString("save").isEmpty();
  }

  /** Reports the fields of {@code INFO persistence}. */
  public void reportInfoFields(BiConsumer<String, Object> fieldConsumer) {
    fieldConsumer.accept("loading", 0);
    fieldConsumer.accept(
        "rdb_changes_since_last_save", keyspace.changeCount - snapshots.savedChangeCount);
    fieldConsumer.accept("rdb_bgsave_in_progress", snapshots.isSaving() ? 1 : 0);
    fieldConsumer.accept("rdb_last_save_time", snapshots.savedAtMillis / 1000);
    fieldConsumer.accept("rdb_last_bgsave_status", snapshots.lastSaveSucceeded ? "ok" : "err");
    fieldConsumer.accept("rdb_saves", snapshots.saveCount);
    fieldConsumer.accept("aof_enabled", appendOnlyLog == null ? 0 : 1);
    fieldConsumer.accept("aof_rewrite_in_progress", snapshots.isCompacting() ? 1 : 0);
    fieldConsumer.accept("aof_rewrite_scheduled", 0);
    fieldConsumer.accept(
        "aof_last_bgrewrite_status", snapshots.lastCompactionSucceeded ? "ok" : "err");
    fieldConsumer.accept("aof_rewrites", snapshots.compactionCount);
    fieldConsumer.accept(
        "aof_last_write_status",
        appendOnlyLog == null || appendOnlyLog.failure == null ? "ok" : "err");
    fieldConsumer.accept(
        "aof_current_size",
        appendOnlyLog == null ? 0 : snapshots.baseBytes + appendOnlyLog.writer.getFileSize());
    fieldConsumer.accept("aof_base_size", snapshots.baseBytes);
  }

  /** Unlocks the data directory. Returns false if data could not be written. */
  public boolean close() {
    snapshots.cancelJob();
    syncExecutor.close();
    boolean closedCleanly = appendOnlyLog == null || appendOnlyLog.close();
    appendOnlyLog = null;
    try {
      directory.close();
    } catch (IOException e) {
      EngineLog.logWarning("Cannot unlock " + directory.path + ": " + e);
    }
    return closedCleanly;
  }
}
