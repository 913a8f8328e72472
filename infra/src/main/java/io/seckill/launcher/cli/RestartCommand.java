package io.seckill.launcher.cli;

import io.seckill.launcher.stack.RollingRestart;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "restart",
    description =
        "Restarts the services of a running stack one by one, with the current secrets. With --replicas 2 or more, selling continues.")
final class RestartCommand implements Callable<Integer> {
  @Mixin private DataOption dataOption = new DataOption();

  @Override
  public Integer call() throws IOException, InterruptedException {
    RollingRestart.restartServices(dataOption.getDirectory(), System.out::println);
    System.out.println("All services are back");
    return 0;
  }
}
