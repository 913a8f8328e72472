package io.seckill.launcher.cli;

import io.seckill.launcher.LauncherException;
import io.seckill.launcher.admin.SaleAudit;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "audit",
    description = "Compares a sale in the engine with Postgres. Fails unless they balance.")
final class AuditCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "SALE",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "The sale's id.")
  private String saleId = "";

  @Option(names = "--json", description = "Print JSON.")
  private boolean printJson;

  @Mixin private AdminOptions adminOptions = new AdminOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    SaleAudit audit = adminOptions.createClient().getAudit(saleId);
    System.out.print(printJson ? audit.json().toPrettyString() + "\n" : audit.formatTable());
    if (!audit.isBalanced()) {
      throw new LauncherException("the sale " + saleId + " does not balance");
    }
    return 0;
  }
}
