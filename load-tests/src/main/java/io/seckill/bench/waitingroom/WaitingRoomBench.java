package io.seckill.bench.waitingroom;

import io.seckill.harness.StackDeployment;
import io.seckill.harness.TestWorkspace;
import io.seckill.launcher.cli.SeckillCommand;
import io.seckill.launcher.cli.ShutdownHook;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "door",
    description =
        "Fills one gateway's waiting room and event streams, sells out, and shows its memory.")
public final class WaitingRoomBench implements Callable<Integer> {
  @Option(
      names = "--shoppers",
      paramLabel = "N",
      description = "How many shoppers join the waiting room.")
  private int shopperCount = 1_000_000;

  @Option(names = "--streams", paramLabel = "N", description = "How many event streams stay open.")
  private int streamCount = 10_000;

  @Option(names = "--heap", paramLabel = "MB", description = "The heap of each service.")
  private int heapMegabytes = 512;

  @Override
  @SuppressWarnings("try") // The hook is registered while it is open.
  public Integer call() throws IOException, InterruptedException {
    SeckillCommand.requireBetween("--shoppers", shopperCount, 10, 10_000_000);
    SeckillCommand.requireBetween("--streams", streamCount, 1, 50_000);
    SeckillCommand.requireBetween("--heap", heapMegabytes, 64, 65_536);
    try (TestWorkspace workspace = new TestWorkspace("waiting-room");
        ShutdownHook shutdownHook =
            new ShutdownHook(workspace, ShutdownHook.INTERRUPTED_EXIT_STATUS)) {
      Map<String, String> heapSettings = Map.of("SECKILL_JAVA_OPTS", "-Xmx" + heapMegabytes + "m");
      StackDeployment stack =
          StackDeployment.start(
              workspace, workspace.resolve("data"), heapSettings, List.of("--empty"));
      WaitingRoomScenario.run(stack, shopperCount, streamCount, System.out::println);
    }
    return 0;
  }
}
