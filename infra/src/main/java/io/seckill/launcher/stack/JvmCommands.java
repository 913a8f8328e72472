package io.seckill.launcher.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.IOUtils;

/** The command lines of the Java children, in a checkout or in the package. */
public final class JvmCommands {

  /** The engine's heap holds whole sales, so its GC pauses must be short. */
  private static final List<String> ENGINE_OPTIONS =
      List.of("-XX:+UseG1GC", "-XX:MaxGCPauseMillis=20");

  /**
   * The services share the machine, and fewer event loops than Quarkus's two per core give larger
   * batches.
   */
  private static final int EVENT_LOOP_COUNT =
      Math.max(1, Runtime.getRuntime().availableProcessors() / 2);

  private static final List<String> SERVICE_OPTIONS =
      List.of(
          "-XX:+UseSerialGC",
          // Class loading would otherwise cause several full collections.
          "-XX:MetaspaceSize=160m",
          // Exit on OutOfMemoryError, so that the launcher restarts the service.
          "-XX:+ExitOnOutOfMemoryError",
          "-Dquarkus.http.io-threads=" + EVENT_LOOP_COUNT,
          "-Dquarkus.vertx.event-loops-pool-size=" + EVENT_LOOP_COUNT);

  private JvmCommands() {}

  static List<String> buildEngineCommand(Path configuration) {
    return buildJavaCommand(
        ENGINE_OPTIONS,
        "-cp",
        getLauncherJar().toString(),
        "io.seckill.engine.EngineMain",
        configuration.toString());
  }

  public static List<String> buildServiceCommand(String name) {
    Path packagedJar = getLauncherJar().resolveSibling(name + "/quarkus-run.jar");
    Path checkoutJar =
        getLauncherJar().resolveSibling("../../" + name + "/target/quarkus-app/quarkus-run.jar");
    return buildJarCommand(
        Files.exists(checkoutJar) && !Files.exists(packagedJar) ? checkoutJar : packagedJar);
  }

  public static List<String> buildJarCommand(Path serviceJar) {
    return buildJavaCommand(SERVICE_OPTIONS, "-jar", serviceJar.normalize().toString());
  }

  /** The package has this file too, for {@code seckill-service}. */
  private static List<String> readSharedOptions() {
    try {
      return IOUtils.resourceToString("/jvm.options", UTF_8)
          .lines()
          .filter(line -> line.startsWith("-"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> buildJavaCommand(List<String> flags, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    String userOptions = System.getenv().getOrDefault("SECKILL_JAVA_OPTS", "");
    // The JVM rejects two collectors, so the user's choice replaces the default.
    boolean hasUserCollector = userOptions.matches(".*-XX:\\+Use\\w+GC\\b.*");
    command.addAll(readSharedOptions());
    flags.stream().filter(flag -> !(hasUserCollector && flag.endsWith("GC"))).forEach(command::add);
    Arrays.stream(userOptions.split("\\s+", -1))
        .filter(flag -> !flag.isEmpty())
        .forEach(command::add);
    command.addAll(List.of(arguments));
    return command;
  }

  private static Path getLauncherJar() {
    var location = JvmCommands.class.getProtectionDomain().getCodeSource().getLocation();
    return Path.of(URI.create(location.toString()));
  }
}
