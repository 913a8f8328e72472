package io.seckill.launcher.cli;

import io.seckill.engine.EngineMain;
import io.seckill.launcher.LauncherException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code seckill} command. */
@Command(
    name = "seckill",
    description = "An open flash-sale system.",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    sortOptions = false,
    versionProvider = SeckillCommand.VersionProvider.class,
    subcommands = {
      UpCommand.class,
      StatusCommand.class,
      RestartCommand.class,
      DemoCommand.class,
      ImportCommand.class,
      ExportCommand.class,
      AuditCommand.class,
      VerifyDrawCommand.class,
      BackupCommand.class,
      RestoreCommand.class,
      CompletionCommand.class,
      SeckillCommand.EngineCommand.class,
      SeckillCommand.BenchCommand.class,
      SeckillCommand.DrillCommand.class
    })
public final class SeckillCommand {
  private SeckillCommand() {}

  public static void main(String[] args) throws Exception {
    if (args.length > 0 && args[0].equals("engine") && !isHelpOrVersionRequest(args)) {
      // The engine parses its own arguments and controls the exit.
      EngineMain.main(Arrays.copyOfRange(args, 1, args.length));
      return;
    }
    System.exit(
        executeCommand(new SeckillCommand(), args.length == 0 ? new String[] {"--help"} : args));
  }

  /**
   * Runs the picocli command {@code root}, prints any error as one line, and returns the exit
   * status.
   */
  public static int executeCommand(Object root, String... args) {
    return new CommandLine(root)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(
            (error, arguments) -> {
              String command = error.getCommandLine().getCommandSpec().qualifiedName();
              printError(error.getMessage() + " (see " + command + " --help)");
              return CommandLine.ExitCode.USAGE;
            })
        .setExecutionExceptionHandler(
            (error, command, parsed) -> {
              printError(LauncherException.describeError(error));
              return CommandLine.ExitCode.SOFTWARE;
            })
        .execute(args);
  }

  static void printLine(String line) {
    System.out.println(line);
  }

  static void printError(String message) {
    System.err.println("seckill: " + message);
  }

  public static void requireBetween(String option, int value, int min, int max) {
    if (value < min || value > max) {
      throw new LauncherException(
          option + " must be from " + min + " to " + max + ", not " + value);
    }
  }

  private static boolean isHelpOrVersionRequest(String[] args) {
    return args.length == 2 && List.of("-h", "--help", "-V", "--version").contains(args[1]);
  }

  /**
   * Provides only the help of {@code seckill engine}; {@link #main} passes the arguments to the
   * engine.
   */
  @Command(
      name = "engine",
      customSynopsis = "seckill engine [FILE.conf] [--port 6379] [--dir DIR] [--OPTION VALUE]...",
      description = "Runs the Redis-compatible engine alone, with redis-server's option names.")
  static final class EngineCommand {}

  /** In a checkout, the {@code seckill} script runs these from load-tests instead. */
  abstract static class CheckoutOnlyCommand implements Runnable {
    @CommandLine.Unmatched List<String> options = new ArrayList<>();

    @Override
    public void run() {
      throw new LauncherException(
          "this command is not in the package; run it with ./seckill in a checkout");
    }
  }

  @Command(
      name = "bench",
      description = "Measures temporary stacks and baseline designs. Needs a checkout.")
  static final class BenchCommand extends CheckoutOnlyCommand {}

  @Command(
      name = "drill",
      description =
          "Injects faults into a temporary stack under load, and counts anomalies. Needs a checkout.")
  static final class DrillCommand extends CheckoutOnlyCommand {}

  static final class VersionProvider implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "seckill " + SeckillCommand.class.getPackage().getImplementationVersion()
      };
    }
  }
}
