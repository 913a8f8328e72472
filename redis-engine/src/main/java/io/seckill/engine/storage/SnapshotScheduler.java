package io.seckill.engine.storage;

import io.seckill.engine.config.EngineConfig;
import io.seckill.engine.keyspace.Keyspace;
import io.seckill.engine.logging.EngineLog;
import io.seckill.engine.script.FunctionCommands;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Writes one snapshot at a time: as {@code dump.rdb}, or as the base of a compacted log. */
final class SnapshotScheduler {
  private static final long RETRY_DELAY_MILLIS = 5000;

  private final Keyspace keyspace;
  private final EngineConfig config;
  private final FunctionCommands functions;
  private final EngineDataDirectory directory;
  private @Nullable BackgroundStorageJob job;
  private long retryAtMillis;

  boolean saveRequested;
  boolean compactionRequested;
  boolean lastSaveSucceeded = true;
  boolean lastCompactionSucceeded = true;
  long savedAtMillis = System.currentTimeMillis();
  long savedChangeCount;
  long saveCount;
  long compactionCount;
  long baseBytes;

  SnapshotScheduler(
      Keyspace keyspace,
      EngineConfig config,
      FunctionCommands functions,
      EngineDataDirectory directory) {
    this.keyspace = keyspace;
    this.config = config;
    this.functions = functions;
    this.directory = directory;
  }

  Path getDumpPath() {
    return directory.path.resolve(config.getPath("dbfilename"));
  }

  boolean isSaving() {
    return saveRequested || (job != null && job.name.equals("save"));
  }

  boolean isCompacting() {
    return compactionRequested || (job != null && !job.name.equals("save"));
  }

  /** Saves synchronously on the calling thread. */
  void saveDump() throws IOException {
    cancelJob();
    try {
      DatasetSnapshot.of(keyspace, functions).writeFile(directory, getDumpPath());
    } catch (IOException e) {
      onSaveFinished(false, 0);
      throw e;
    }
    onSaveFinished(true, keyspace.changeCount);
  }

  private void onSaveFinished(boolean succeeded, long changeCount) {
    lastSaveSucceeded = succeeded;
    retryAtMillis = succeeded ? 0 : keyspace.nowMillis + RETRY_DELAY_MILLIS;
    if (succeeded) {
      savedAtMillis = System.currentTimeMillis();
      savedChangeCount = changeCount;
      saveCount++;
    }
  }

  /**
   * Requests a snapshot when the log exceeds its rewrite threshold or, without a log, at a save
   * point.
   */
  void requestSnapshotIfDue(@Nullable AppendOnlyLog appendOnlyLog) {
    if (job != null || keyspace.nowMillis < retryAtMillis) {
      return;
    }

    if (appendOnlyLog != null) {
      long growthPercent = config.getLong("auto-aof-rewrite-percentage");
      long thresholdBytes =
          Math.max(config.getLong("auto-aof-rewrite-min-size"), baseBytes / 100 * growthPercent);
      compactionRequested |=
          appendOnlyLog.needsSnapshot()
              || (appendOnlyLog.failure == null
                  && growthPercent > 0
                  && appendOnlyLog.writer.getFileSize()
                      > Math.max(thresholdBytes, LogFormat.SIGNATURE.length));
      return;
    }
    String[] savePoints = config.getString("save").split(" ", -1);
    long changeCount = keyspace.changeCount - savedChangeCount;
    for (int i = 0; i + 1 < savePoints.length; i += 2) {
      saveRequested |=
          changeCount >= Math.max(1, Long.parseLong(savePoints[i + 1]))
              && keyspace.nowMillis - savedAtMillis >= 1000 * Long.parseLong(savePoints[i]);
    }
  }

  /**
   * Must be called between commit cycles, when memory matches the log and no transaction is in
   * progress.
   */
  void pollOrStartJob(@Nullable AppendOnlyLog appendOnlyLog, boolean synced) {
    BackgroundStorageJob runningJob = job;
    if (runningJob != null) {
      if (runningJob.isDone()) {
        job = null;
        runningJob.runCompletionCallback();
      }
    } else if (saveRequested) {
      saveRequested = false;
      DatasetSnapshot snapshot = DatasetSnapshot.of(keyspace, functions);
      long changeCount = keyspace.changeCount;
      Path target = getDumpPath();
      job =
          new BackgroundStorageJob(
              "save",
              () -> snapshot.writeFile(directory, target),
              succeeded -> onSaveFinished(succeeded, changeCount));
    } else if (compactionRequested) {
      compactionRequested = false;
      if (appendOnlyLog != null && synced) {
        startCompaction(appendOnlyLog);
      } else if (appendOnlyLog != null) {
        // The old log must be synced before rotation; most of that can run off the event loop.
        AppendOnlyLogWriter logWriter = appendOnlyLog.writer;
        job =
            new BackgroundStorageJob(
                "sync",
                () -> appendOnlyLog.syncWriter(logWriter),
                succeeded -> startCompaction(appendOnlyLog));
      }
    }
  }

  private void startCompaction(AppendOnlyLog appendOnlyLog) {
    try {
      appendOnlyLog.rotateLog();
    } catch (IOException e) {
      EngineLog.logWarning(
          "Cannot rotate the log of generation " + appendOnlyLog.generation + ": " + e);
      onCompactionFinished(appendOnlyLog, false);
      return;
    }
    DatasetSnapshot snapshot = DatasetSnapshot.of(keyspace, functions);
    long generation = appendOnlyLog.generation;
    BackgroundStorageJob.Task task =
        () -> {
          snapshot.writeFile(directory, directory.getGenerationFile(generation, "rdb"));
          directory.deleteGenerationsBefore(generation);
        };
    job =
        new BackgroundStorageJob(
            "compaction", task, succeeded -> onCompactionFinished(appendOnlyLog, succeeded));
  }

  private void onCompactionFinished(AppendOnlyLog appendOnlyLog, boolean succeeded) {
    lastCompactionSucceeded = succeeded;
    retryAtMillis = succeeded ? 0 : keyspace.nowMillis + RETRY_DELAY_MILLIS;
    if (succeeded) {
      appendOnlyLog.onSnapshotWritten();
      compactionCount++;
      baseBytes = directory.getGenerationFile(appendOnlyLog.generation, "rdb").toFile().length();
    }
  }

  void cancelJob() {
    if (job != null) {
      job.cancel();
      job = null;
    }
  }
}
