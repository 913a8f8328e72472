package io.seckill.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;

/** A server in a child process on loopback: this engine, or {@code redis-server}. */
final class ServerProcess implements AutoCloseable {
  /** Debian's Redis 7.0, and the 7.2 of {@code .ci/install}. */
  static final String REDIS_70 = "redis-server";

  static final String REDIS_72 = "redis-server-7.2";
  static final List<String> FAST_STARTUP_FLAGS =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

  private static final int MAX_BIND_ATTEMPTS = 5;

  final int port;
  final Process process;
  final StringWriter outputAfterStartup = new StringWriter();

  private ServerProcess(List<String> program, int requestedPort, Path directory, String... options)
      throws IOException {
    List<String> command = new ArrayList<>(program);
    command.addAll(
        List.of(
            "--bind",
            "127.0.0.1",
            "--port",
            "" + requestedPort,
            "--dir",
            Files.createDirectories(directory).toString()));
    command.addAll(List.of(options));
    process = new ProcessBuilder(command).redirectErrorStream(true).start();
    StringBuilder output = new StringBuilder();
    BufferedReader lines = process.inputReader(UTF_8);
    while (output.indexOf("Ready to accept connections") < 0) {
      String line = lines.readLine();
      if (line == null) {
        throw new IOException("The server exited during startup: " + output);
      }
      output.append(line).append('\n');
    }
    port =
        requestedPort != 0
            ? requestedPort
            : Integer.parseInt(output.substring(output.lastIndexOf(" ")).strip());
    Thread.ofPlatform()
        .daemon()
        .start(new FutureTask<>(() -> lines.transferTo(outputAfterStartup)));
  }

  /** Runs {@code command} with {@code input} until it exits, and returns its output. */
  static String runToCompletion(String input, String... command) throws IOException {
    Path file = Files.writeString(Files.createTempFile("input", ""), input);
    try {
      Process process =
          new ProcessBuilder(command)
              .redirectInput(file.toFile())
              .redirectErrorStream(true)
              .start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.onExit().join().exitValue()).as(output).isZero();
      return output;
    } finally {
      Files.delete(file);
    }
  }

  /** Redis cannot bind port 0, so this retries if another process takes the chosen port first. */
  static ServerProcess startRedis(String program, Path directory, String... options)
      throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        return new ServerProcess(
            List.of(program, "--save", ""), findFreePort(), directory, options);
      } catch (IOException e) {
        if (attempt == MAX_BIND_ATTEMPTS || !e.getMessage().contains("Address already in use")) {
          throw e;
        }
      }
    }
  }

  private static int findFreePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  static ServerProcess startEngine(List<String> jvmFlags, Path directory, String... options)
      throws IOException {
    return new ServerProcess(buildJavaCommand(jvmFlags), 0, directory, options);
  }

  /**
   * Starts an engine whose files are limited to {@code maxFileBlocks} blocks, to simulate a full
   * disk.
   */
  static ServerProcess startEngineWithFileLimit(int maxFileBlocks, Path directory)
      throws IOException {
    List<String> limitedCommand =
        new ArrayList<>(List.of("sh", "-c", "ulimit -f " + maxFileBlocks + "; exec \"$@\"", "sh"));
    limitedCommand.addAll(buildJavaCommand(FAST_STARTUP_FLAGS));
    return new ServerProcess(limitedCommand, 0, directory);
  }

  /**
   * Starts an engine in which {@code syscall} on {@code file} fails with {@code fault}, such as
   * {@code error=EIO:when=2}.
   */
  static ServerProcess startEngineWithFault(String syscall, String fault, Path file)
      throws IOException {
    List<String> tracedCommand = new ArrayList<>(List.of("strace", "-f", "-qq", "--seccomp-bpf"));
    tracedCommand.addAll(
        List.of("-e", "signal=none", "-e", "trace=" + syscall, "-P", file.toString()));
    tracedCommand.addAll(List.of("-e", "inject=" + syscall + ":" + fault));
    tracedCommand.addAll(buildJavaCommand(FAST_STARTUP_FLAGS));
    return new ServerProcess(tracedCommand, 0, file.getParent());
  }

  static List<String> buildJavaCommand(List<String> flags) {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(flags);
    command.addAll(
        List.of("-cp", System.getProperty("java.class.path"), EngineMain.class.getName()));
    return command;
  }

  /** Like {@code kill -9}. */
  @Override
  public void close() {
    // strace exits with its tracee, whereas killing strace would leave the tracee running.
    process.children().findAny().orElse(process.toHandle()).destroyForcibly();
    process.onExit().join();
  }
}
