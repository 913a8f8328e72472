package io.seckill.launcher.datadir;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code running.json} and the output of {@code seckill status --json}. The
 * component names are a stored format.
 *
 * @param url the local URL of the first gateway
 * @param ready whether startup is complete
 */
public record StackStatus(
    String url,
    String redis,
    String postgres,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String kafka,
    boolean ready,
    ProcessEntry launcher,
    List<ProcessEntry> processes) {
  /** Returns the process that listens on {@code port}. A restarted process keeps its port. */
  public ProcessEntry getProcessByPort(int port) {
    return processes.stream().filter(entry -> entry.port() == port).findAny().orElseThrow();
  }

  /** Whether all of the stack's data is in its data directory. */
  @JsonIgnore
  public boolean isSelfContained() {
    return kafka == null
        && processes.stream()
            .map(ProcessEntry::name)
            .toList()
            .containsAll(List.of("engine", "postgres"));
  }

  /**
   * One process. The start time distinguishes it from a later process with the same pid.
   *
   * @param port the listening port, or 0
   */
  public record ProcessEntry(
      String name,
      long pid,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) int port,
      long startedAtMillis) {
    /** Linux derives start times from the boot time, which moves when the clock is adjusted. */
    private static final long START_TOLERANCE_MILLIS = 2000;

    public static ProcessEntry of(String name, ProcessHandle process, int port) {
      return new ProcessEntry(name, process.pid(), port, getStartTimeMillis(process));
    }

    /** Whether the process is running. A zombie process has no command line. */
    @JsonIgnore
    public boolean isAlive() {
      return ProcessHandle.of(pid)
          .filter(process -> process.info().commandLine().isPresent())
          .filter(
              process ->
                  Math.abs(getStartTimeMillis(process) - startedAtMillis) <= START_TOLERANCE_MILLIS)
          .isPresent();
    }

    private static long getStartTimeMillis(ProcessHandle process) {
      return process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
    }
  }
}
