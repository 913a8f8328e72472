package io.seckill.launcher.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The specification of a child process.
 *
 * @param environment the complete environment; secrets go here or in a file, never in {@code
 *     command}
 * @param stopSignal the signal for a prompt, graceful stop, such as {@code TERM}
 */
public record ProcessSpec(
    String name,
    int port,
    List<String> command,
    Map<String, String> environment,
    Path workingDirectory,
    Path log,
    String stopSignal) {
  private static final long LOG_ROTATION_BYTES = 16 << 20;

  /** Returns this process's environment without the variables that are set per child. */
  public static Map<String, String> getBaseEnvironment() {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.keySet().removeIf(name -> name.matches("(SECKILL_|QUARKUS_|PG).*"));
    return environment;
  }

  /**
   * Starts the process so that it stops when its standard input closes, which also happens if this
   * process is killed with SIGKILL. The returned process is the program itself, not a wrapper.
   */
  public Process startProcess() throws IOException {
    if (getLogSizeBytes() > LOG_ROTATION_BYTES) {
      Files.move(log, Path.of(log + ".old"), StandardCopyOption.REPLACE_EXISTING);
    }
    List<String> wrappedCommand =
        new ArrayList<>(List.of("/bin/sh", "-c", readWatcherScript(), name, stopSignal));
    wrappedCommand.addAll(command);
    ProcessBuilder builder =
        new ProcessBuilder(wrappedCommand)
            .directory(workingDirectory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder.start();
  }

  /** Returns the log line after {@code logOffset} that best explains a failure. */
  public String findErrorLine(long logOffset) throws IOException {
    try (InputStream in = Files.newInputStream(log)) {
      in.skipNBytes(logOffset <= getLogSizeBytes() ? logOffset : 0);
      List<String> lines =
          new String(in.readAllBytes(), UTF_8)
              .lines()
              .filter(line -> line.matches("\\S.*"))
              .toList();
      return Stream.of("Caused by: .*", "(?i).*\\b(error|fatal)\\b.*", ".*")
          .flatMap(pattern -> lines.reversed().stream().filter(line -> line.matches(pattern)))
          .findFirst()
          .map(line -> line.replaceFirst("^Caused by: [\\w.$]+: ", ""))
          .orElse("it printed nothing");
    }
  }

  public long getLogSizeBytes() {
    return log.toFile().length();
  }

  private static String readWatcherScript() throws IOException {
    try (InputStream script =
        requireNonNull(ProcessSpec.class.getResourceAsStream("stop-on-stdin-close.sh"))) {
      return new String(script.readAllBytes(), UTF_8).replaceAll("(?m)^#.*\\n", "");
    }
  }
}
