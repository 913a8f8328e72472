package io.seckill.launcher.cli;

import io.seckill.launcher.LauncherException;
import io.seckill.launcher.datadir.PrivateFiles;
import io.seckill.launcher.datadir.StackDataDirectory;
import io.seckill.launcher.demo.DemoRunner;
import io.seckill.launcher.process.PortAllocator;
import io.seckill.launcher.stack.StackSettings;
import io.seckill.launcher.stack.SupervisedStack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description =
        "Starts a temporary stack, sends shoppers' orders to a sale, settles it and prints the audit.")
final class DemoCommand implements Callable<Integer> {

  /** All requests come from one address, so the per-address rate limit is raised. */
  private static final Map<String, String> RATE_LIMIT_OVERRIDE =
      Map.of("SECKILL_ADDRESS_RATE", "1000000");

  @Option(names = "--shoppers", paramLabel = "N", description = "Each orders one unit.")
  private int shopperCount = 20_000;

  @Option(
      names = "--units",
      paramLabel = "N",
      description = "With as many units as shoppers, the rate is that of successful orders.")
  private int unitCount = 1000;

  @Option(names = "--connections", paramLabel = "N", description = "Requests in flight at once.")
  private int connectionCount = 256;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Sales to run in sequence. The first runs on cold processes.")
  private int roundCount = 1;

  @Override
  @SuppressWarnings("try") // The hook is registered while it is open.
  public Integer call() throws IOException, InterruptedException {
    SeckillCommand.requireBetween("--shoppers", shopperCount, 1, 2_000_000);
    SeckillCommand.requireBetween("--units", unitCount, 1, 2_000_000);
    SeckillCommand.requireBetween("--connections", connectionCount, 1, 10_000);
    SeckillCommand.requireBetween("--rounds", roundCount, 1, 100);
    Path temporaryDirectory =
        PrivateFiles.createTraversableTempDirectory(PathUtils.getTempDirectory(), "seckill-demo-");
    var settings =
        new StackSettings(
            new StackDataDirectory(temporaryDirectory),
            PortAllocator.getLoopbackAddress(),
            0,
            null,
            StackSettings.ExternalStores.NONE,
            1,
            RATE_LIMIT_OVERRIDE);
    try (SupervisedStack stack = new SupervisedStack(settings, SeckillCommand::printLine);
        ShutdownHook shutdownHook =
            new ShutdownHook(
                () -> stopAndDelete(stack, temporaryDirectory),
                ShutdownHook.INTERRUPTED_EXIT_STATUS)) {
      stack.start();
      new DemoRunner(shopperCount, unitCount, connectionCount).runRounds(stack, roundCount);
    } catch (LauncherException | IOException e) {
      throw new LauncherException(
          LauncherException.describeError(e)
              + "; the data and logs are kept in "
              + temporaryDirectory);
    }
    PathUtils.deleteDirectory(temporaryDirectory);
    return 0;
  }

  private static void stopAndDelete(SupervisedStack stack, Path temporaryDirectory)
      throws IOException {
    stack.close();
    PathUtils.deleteDirectory(temporaryDirectory);
  }
}
