package io.seckill.launcher.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.seckill.launcher.datadir.StackStatus;
import io.seckill.launcher.postgres.PostgresUrl;
import io.seckill.launcher.redis.RedisAddress;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "status", description = "Shows the addresses and processes of a running stack.")
final class StatusCommand implements Callable<Integer> {
  @Mixin private DataOption dataOption = new DataOption();

  @Option(names = "--json", description = "Print JSON, with the stores' passwords in their URLs.")
  private boolean printJson;

  @Override
  public Integer call() throws IOException {
    StackStatus stackStatus = dataOption.getDirectory().getRunningStatus();
    if (printJson) {
      System.out.println(
          new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(stackStatus));
      return 0;
    }
    System.out.println((stackStatus.ready() ? "Ready: " : "Starting: ") + stackStatus.url());
    System.out.println("Redis: " + RedisAddress.parse(stackStatus.redis()));
    System.out.println("Postgres: " + PostgresUrl.parse(stackStatus.postgres()));
    if (stackStatus.kafka() != null) {
      System.out.println("Kafka: " + stackStatus.kafka());
    }
    for (StackStatus.ProcessEntry entry : stackStatus.processes()) {
      System.out.printf(
          "  %-18s port %-5s  %s%n",
          entry.name(), entry.port(), entry.isAlive() ? "pid " + entry.pid() : "restarting");
    }
    return 0;
  }
}
