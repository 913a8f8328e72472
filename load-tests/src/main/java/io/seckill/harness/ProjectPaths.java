package io.seckill.harness;

import io.seckill.launcher.process.ProcessSpec;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Paths and command lines for the checkout that this code was built in. */
public final class ProjectPaths {
  /** Derived from this class's location, a class directory or jar in {@code load-tests/target}. */
  public static final Path ROOT =
      getCodeLocation(ProjectPaths.class).resolve("../../..").normalize();

  /** The launcher script, without the build step of {@code ./seckill}. */
  public static final Path LAUNCHER = ROOT.resolve("infra/src/main/sh/seckill");

  private ProjectPaths() {}

  /** The environment for {@link #LAUNCHER}, with none of the user's own Seckill settings. */
  public static Map<String, String> buildEnvironment(Map<String, String> settings) {
    Map<String, String> environment = ProcessSpec.getBaseEnvironment();
    environment.put("SECKILL_JAR", ROOT.resolve("infra/target/seckill.jar").toString());
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.putAll(settings);
    return environment;
  }

  /** The command line that runs a class of this module, or of its libraries, in a new JVM. */
  public static List<String> buildJavaCommand(
      List<String> flags, String mainClass, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "--enable-native-access=ALL-UNNAMED"));
    command.addAll(flags);
    Path target = ROOT.resolve("load-tests/target");
    String classpath = Files.readString(target.resolve("classpath"));
    command.addAll(List.of("-cp", target.resolve("load-tests.jar") + ":" + classpath, mainClass));
    command.addAll(List.of(arguments));
    return command;
  }

  /** Returns the jar or directory from which {@code type} was loaded. */
  public static Path getCodeLocation(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
