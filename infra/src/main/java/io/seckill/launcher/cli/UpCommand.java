package io.seckill.launcher.cli;

import io.seckill.launcher.datadir.StackDataDirectory;
import io.seckill.launcher.datadir.StackSecret;
import io.seckill.launcher.demo.ShowcaseSales;
import io.seckill.launcher.process.PortAllocator;
import io.seckill.launcher.stack.StackSettings;
import io.seckill.launcher.stack.SupervisedStack;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "up",
    description = "Runs the engine, Postgres and the three services, until Ctrl-C.")
final class UpCommand implements Callable<Integer> {
  private static final int MAX_REPLICAS = 16;

  @Option(names = "--port", paramLabel = "PORT", description = "The gateway's port; 0 picks one.")
  private int port = 8080;

  @Mixin private DataOption dataOption = new DataOption();

  @Option(names = "--empty", description = "Do not create demo sales in a new data directory.")
  private boolean skipDemoSales;

  @Option(
      names = "--bind",
      paramLabel = "ADDRESS",
      description = "Where the gateway listens. All other processes listen on loopback.")
  private String bindAddress = PortAllocator.LOOPBACK;

  @Option(
      names = "--public-url",
      paramLabel = "URL",
      converter = HttpUrlConverter.class,
      defaultValue = "${env:SECKILL_PUBLIC_URL}",
      showDefaultValue = Visibility.NEVER,
      description = "The address that shoppers see. Or set SECKILL_PUBLIC_URL.")
  private @Nullable URI publicUrl;

  @Mixin private StoreOptions storeOptions = new StoreOptions();

  @Option(names = "--replicas", paramLabel = "N", description = "How many of each service to run.")
  private int replicaCount = 1;

  @Override
  public Integer call() throws IOException, InterruptedException {
    SeckillCommand.requireBetween("--port", port, 0, 65_535);
    SeckillCommand.requireBetween("--replicas", replicaCount, 1, MAX_REPLICAS);
    StackDataDirectory dataDirectory = dataOption.getDirectory();
    var settings =
        new StackSettings(
            dataDirectory,
            InetAddress.getByName(bindAddress),
            port,
            publicUrl,
            storeOptions.parseExternalStores(),
            replicaCount,
            Map.of());
    try (SupervisedStack stack = new SupervisedStack(settings, SeckillCommand::printLine);
        ShutdownHook shutdownHook = new ShutdownHook(stack, 0)) {
      stack.start();
      if (dataDirectory.isNew() && !skipDemoSales) {
        System.out.println("Opening a demo sale");
        ShowcaseSales.createAndAwaitOpen(stack.createAdminClient());
      }
      dataDirectory.markStarted();
      stack.markReady();
      System.out.println("Admin token: " + describeTokenLocation(dataDirectory));
      System.out.println("Console: " + stack.getUrl() + "/admin");
      System.out.println("Logs: " + dataDirectory.createSubdirectory("logs"));
      if (publicUrl != null) {
        System.out.println("Shoppers: " + publicUrl);
      }
      System.out.println("Ready: " + stack.getUrl());
      shutdownHook.awaitShutdown();
    }
    return 0;
  }

  private static String describeTokenLocation(StackDataDirectory dataDirectory) {
    return StackSecret.ADMIN_TOKEN.fromEnvironment().isPresent()
        ? "the value of " + StackSecret.ADMIN_TOKEN.getVariableName()
        : "cat '"
            + dataDirectory.getSecretFile(StackSecret.ADMIN_TOKEN).toString().replace("'", "'\\''")
            + "'";
  }
}
