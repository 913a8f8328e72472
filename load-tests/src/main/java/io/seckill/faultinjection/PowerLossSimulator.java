package io.seckill.faultinjection;

import io.seckill.engine.EngineMain;
import io.seckill.harness.ProjectPaths;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.agent.ByteBuddyAgent;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.dynamic.loading.ClassReloadingStrategy;
import net.bytebuddy.matcher.ElementMatchers;

/**
 * Simulates a power loss. SIGKILL preserves unsynced writes, so the engine runs in a JVM that
 * records each file's length at each sync, and the simulation truncates every file to that length.
 * The instrumentation is in the JDK, so it does not depend on the engine's code.
 */
public final class PowerLossSimulator {
  /** These three paths are relative to the engine's working directory. */
  static final String DATA_DIRECTORY = "files";

  private static final String SYNC_JOURNAL = "synced";
  private static final String IGNORE_SYNCS_MARKER = "ignore-syncs";
  private static final String INODE = "unix:ino";

  private PowerLossSimulator() {}

  /** Runs the engine with {@code args}, and records each sync in the journal. */
  public static void main(String[] args) throws Exception {
    new ByteBuddy()
        .redefine(Class.forName("sun.nio.ch.FileChannelImpl"))
        .visit(Advice.to(SyncAdvice.class).on(ElementMatchers.named("force")))
        .make()
        .load(null, ClassReloadingStrategy.fromInstalledAgent());
    for (Path file : listDataFiles(Path.of(""))) {
      try (FileChannel channel = FileChannel.open(file)) {
        channel.force(false);
      }
    }
    EngineMain.main(args);
  }

  static List<String> buildEngineCommand(String... arguments) throws IOException {
    String agent = "-javaagent:" + ProjectPaths.getCodeLocation(ByteBuddyAgent.class);
    return ProjectPaths.buildJavaCommand(
        List.of(agent), PowerLossSimulator.class.getName(), arguments);
  }

  /** From now on, syncs are not recorded, so a power loss also discards synced data. */
  static void ignoreSyncs(Path workingDirectory) throws IOException {
    Files.createFile(workingDirectory.resolve(IGNORE_SYNCS_MARKER));
  }

  /** Each ignored sync appends a byte to the marker file. */
  static boolean hasIgnoredSync(Path workingDirectory) throws IOException {
    return Files.size(workingDirectory.resolve(IGNORE_SYNCS_MARKER)) > 0;
  }

  static List<Path> listDataFiles(Path workingDirectory) throws IOException {
    try (Stream<Path> paths = Files.walk(workingDirectory.resolve(DATA_DIRECTORY))) {
      return paths.filter(Files::isRegularFile).toList();
    }
  }

  /** Truncates each data file to its last synced length. The engine must not be running. */
  static void truncateUnsyncedData(Path workingDirectory) throws IOException {
    Map<String, Long> lengthsByInode = new HashMap<>();
    for (String line : Files.readAllLines(workingDirectory.resolve(SYNC_JOURNAL))) {
      String[] fields = line.split(" ", 2);
      lengthsByInode.put(fields[0], Long.valueOf(fields[1]));
    }
    for (Path path : listDataFiles(workingDirectory)) {
      try (FileChannel file = FileChannel.open(path, StandardOpenOption.WRITE)) {
        file.truncate(
            lengthsByInode.getOrDefault(String.valueOf(Files.getAttribute(path, INODE)), 0L));
      }
    }
  }

  /** Inlined into a JDK class, so it can call only JDK code. */
  static final class SyncAdvice {
    private SyncAdvice() {}

    @Advice.OnMethodEnter
    static long readLength(@Advice.This FileChannel file) throws IOException {
      return file.size();
    }

    @Advice.OnMethodExit
    static void recordSync(@Advice.Enter long length, @Advice.FieldValue("path") String path)
        throws IOException {
      if (Files.notExists(Path.of(IGNORE_SYNCS_MARKER))) {
        String journalLine = Files.getAttribute(Path.of(path), INODE) + " " + length + "\n";
        Files.writeString(
            Path.of(SYNC_JOURNAL),
            journalLine,
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND);
      } else {
        Files.writeString(Path.of(IGNORE_SYNCS_MARKER), ".", StandardOpenOption.APPEND);
      }
    }
  }
}
