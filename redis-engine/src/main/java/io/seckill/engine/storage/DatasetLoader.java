package io.seckill.engine.storage;

import io.seckill.engine.command.CommandHost;
import io.seckill.engine.config.EngineStartupException;
import io.seckill.engine.keyspace.Keyspace;
import io.seckill.engine.logging.EngineLog;
import io.seckill.engine.rdb.RdbFile;
import io.seckill.engine.script.FunctionCommands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Loads the data at startup from the newest snapshot and the logs after it, or else from the dump
 * file.
 */
final class DatasetLoader {
  private final CommandHost host;
  private final Keyspace keyspace;
  private final FunctionCommands functions;
  private final EngineDataDirectory directory;

  /** The generation of the last log, or 0 if the data did not come from logs. */
  long generation;

  /** The length of that log's valid prefix. */
  long validBytes;

  DatasetLoader(CommandHost host, FunctionCommands functions, EngineDataDirectory directory) {
    this.host = host;
    this.keyspace = host.getKeyspace();
    this.functions = functions;
    this.directory = directory;
  }

  void loadDataset(Path dumpPath) throws IOException {
    List<Long> snapshotGenerations = directory.listGenerations("rdb");
    List<Long> logGenerations = directory.listGenerations("log");
    boolean hasLogData = !snapshotGenerations.isEmpty();
    for (long logGeneration : logGenerations) {
      hasLogData |=
          Files.size(directory.getGenerationFile(logGeneration, "log"))
              > LogFormat.SIGNATURE.length;
    }
    keyspace.replaying = true;
    if (hasLogData) {
      replayGenerations(
          snapshotGenerations.isEmpty() ? 1 : snapshotGenerations.getLast(),
          logGenerations.isEmpty() ? 0 : logGenerations.getLast());
    } else if (Files.exists(dumpPath)) {
      readSnapshot(dumpPath);
    } else {
      rejectRedisAof();
    }
    keyspace.replaying = false;
    keyspace.nowMillis = System.currentTimeMillis();
  }

  private void readSnapshot(Path snapshotPath) throws IOException {
    RdbFile.readSnapshot(snapshotPath, keyspace, functions::addLibrary);
  }

  private void replayGenerations(long firstGeneration, long lastGeneration) throws IOException {
    if (firstGeneration > 1) {
      readSnapshot(directory.getGenerationFile(firstGeneration, "rdb"));
    }
    generation = Math.max(firstGeneration, lastGeneration);
    for (long logGeneration = firstGeneration; logGeneration <= generation; logGeneration++) {
      Path logPath = directory.getGenerationFile(logGeneration, "log");
      if (!Files.exists(logPath)) {
        throw new EngineStartupException(
            logPath + " is missing, and the other data files cannot be loaded without it");
      }
      validBytes = new AppendOnlyLogReader(host, logPath).replayLog();
      long truncatedBytes = Files.size(logPath) - validBytes;
      if (truncatedBytes > 0
          && (logGeneration < generation || !host.getConfig().isEnabled("aof-load-truncated"))) {
        throw new EngineStartupException(
            logPath + " is corrupt at offset " + validBytes + ": the file is truncated");
      }
      if (truncatedBytes > 0) {
        EngineLog.logWarning(
            logPath
                + " is truncated at offset "
                + validBytes
                + ": dropping "
                + truncatedBytes
                + " bytes of an unfinished write");
      }
    }
    directory.deleteGenerationsBefore(firstGeneration);
  }

  private void rejectRedisAof() {
    for (String option : List.of("appenddirname", "appendfilename")) {
      Path logPath = directory.path.resolve(host.getConfig().getPath(option));
      if (Files.exists(logPath)) {
        throw new EngineStartupException(
            logPath
                + " is a Redis AOF, which this engine cannot read: run SAVE in Redis and use its dump.rdb");
      }
    }
  }
}
