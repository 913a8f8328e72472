package io.seckill.harness;

import io.seckill.launcher.LauncherException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The exit status and output of a finished process. */
public record ProcessResult(int exitStatus, String stdout, String stderr) {
  private static final Duration TIMEOUT = Duration.ofMinutes(8);

  /** Runs the launcher with the string values of {@code arguments}. */
  public static ProcessResult runLauncher(Object... arguments)
      throws IOException, InterruptedException {
    return runCommand(
        Map.of(),
        Stream.concat(Stream.of(ProjectPaths.LAUNCHER), Arrays.stream(arguments)).toArray());
  }

  public static ProcessResult runCommand(Map<String, String> settings, Object... command)
      throws IOException, InterruptedException {
    Path stdout = Files.createTempFile("seckill-", ".out");
    Path stderr = Files.createTempFile("seckill-", ".err");
    ProcessBuilder builder =
        new ProcessBuilder(Arrays.stream(command).map(String::valueOf).toList());
    builder.environment().clear();
    builder.environment().putAll(ProjectPaths.buildEnvironment(settings));
    Process process =
        builder.redirectOutput(stdout.toFile()).redirectError(stderr.toFile()).start();
    try {
      process.getOutputStream().close();
      if (!process.waitFor(TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
        throw new LauncherException(
            builder.command()
                + " did not exit within "
                + TIMEOUT
                + ": "
                + Files.readString(stdout)
                + Files.readString(stderr));
      }
      return new ProcessResult(
          process.exitValue(), Files.readString(stdout), Files.readString(stderr));
    } finally {
      process.destroy();
      Files.delete(stdout);
      Files.delete(stderr);
    }
  }

  /** Sends a signal, such as {@code STOP}, to processes that the caller has started. */
  public static void sendSignal(String signal, List<ProcessHandle> processes)
      throws IOException, InterruptedException {
    String pids =
        processes.stream()
            .map(process -> String.valueOf(process.pid()))
            .collect(Collectors.joining(" "));
    runCommand(Map.of(), "/bin/sh", "-c", "kill -s " + signal + " " + pids).requireSuccess();
  }

  /** Returns the standard output, or throws unless the exit status is 0. */
  public String requireSuccess() {
    if (exitStatus != 0) {
      throw new LauncherException(
          "a program exited with status " + exitStatus + ":\n" + stdout + stderr);
    }
    return stdout;
  }
}
