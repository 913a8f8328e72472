package io.seckill.harness;

import io.seckill.launcher.LauncherException;
import io.seckill.launcher.Polling;
import io.seckill.launcher.process.ProcessSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * A child process that its owner can kill and restart. It stops when this process exits. Not
 * thread-safe.
 */
public final class ManagedProcess implements AutoCloseable {
  private static final Duration START_TIMEOUT = Duration.ofMinutes(4);

  private final ProcessSpec spec;
  private final Polling.Probe readinessProbe;
  private Process process;
  private long logOffset;

  /** Starts the process, without waiting for readiness. */
  public ManagedProcess(ProcessSpec spec, Polling.Probe readinessProbe) throws IOException {
    this.spec = spec;
    this.readinessProbe = readinessProbe;
    this.process = spec.startProcess();
  }

  /**
   * Starts {@code command} in the workspace's subdirectory {@code name}, with its output in {@code
   * NAME.log}.
   */
  public static ManagedProcess start(
      TestWorkspace workspace,
      String name,
      int port,
      List<String> command,
      Polling.Probe readinessProbe)
      throws IOException {
    Path directory = Files.createDirectories(workspace.resolve(name));
    var spec =
        new ProcessSpec(
            name,
            port,
            command,
            ProjectPaths.buildEnvironment(Map.of()),
            directory,
            workspace.resolve(name + ".log"),
            "TERM");
    return workspace.register(new ManagedProcess(spec, readinessProbe));
  }

  public int getPort() {
    return spec.port();
  }

  public Path getWorkingDirectory() {
    return spec.workingDirectory();
  }

  public ProcessHandle getHandle() {
    return process.toHandle();
  }

  public ManagedProcess awaitReady() throws InterruptedException {
    Polling.waitUntil(
        () -> {
          if (!process.isAlive()) {
            throw new LauncherException(
                spec.name() + " did not start: " + spec.findErrorLine(logOffset));
          }
          return readinessProbe.isMet();
        },
        START_TIMEOUT,
        spec.name() + " was not ready");
    return this;
  }

  /** Sends SIGKILL, and waits for the exit. */
  public void kill() {
    getHandle().destroyForcibly();
    process.onExit().join();
  }

  /** Starts the process again after it has exited, and waits until it is ready. */
  public void restart() throws IOException, InterruptedException {
    logOffset = spec.getLogSizeBytes();
    process = spec.startProcess();
    awaitReady();
  }

  /** Stops the process gracefully, and returns its exit status. */
  public int stop() throws IOException {
    process.getOutputStream().close();
    return process.onExit().join().exitValue();
  }

  @Override
  public void close() throws IOException {
    stop();
  }
}
