package io.seckill.launcher.cli;

import io.seckill.launcher.LauncherException;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Writes a sale's orders to standard output, as CSV.")
final class ExportCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "SALE",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "The sale's id.")
  private String saleId = "";

  @Mixin private AdminOptions adminOptions = new AdminOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    try (InputStream orders = adminOptions.createClient().exportOrders(saleId)) {
      orders.transferTo(System.out);
    }
    if (System.out.checkError()) {
      throw new LauncherException("the export is incomplete: standard output could not be written");
    }
    return 0;
  }
}
