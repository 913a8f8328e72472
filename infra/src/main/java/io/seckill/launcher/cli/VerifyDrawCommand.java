package io.seckill.launcher.cli;

import io.seckill.launcher.LauncherException;
import io.seckill.launcher.admin.AdminApiClient;
import io.seckill.launcher.draw.PublishedDrawRecord;
import io.seckill.launcher.draw.VerifiedDraw;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify-draw",
    description = "Recomputes a raffle from its public record. Fails if the result differs.")
final class VerifyDrawCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "SALE",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "The sale's id.")
  private String saleId = "";

  @Option(
      names = "--seed-hash",
      paramLabel = "HEX",
      description = "The hash that the sale showed before entries opened.")
  private @Nullable String seedHash;

  @Option(names = "--entry", paramLabel = "N", description = "Show this entry's rank and outcome.")
  private @Nullable Long entryNumber;

  @Mixin private DataOption dataOption = new DataOption();

  @Option(
      names = "--url",
      paramLabel = "URL",
      converter = HttpUrlConverter.class,
      description = "A gateway to query instead of the data directory's. It needs no token.")
  private @Nullable URI url;

  @Override
  public Integer call() throws IOException, InterruptedException {
    AdminApiClient client =
        AdminApiClient.createAnonymous(
            url == null ? URI.create(dataOption.getDirectory().getRunningStatus().url()) : url);
    PublishedDrawRecord drawRecord =
        PublishedDrawRecord.readPages(page -> client.getDrawPage(saleId, page));
    if (seedHash != null && !seedHash.equalsIgnoreCase(drawRecord.seedHash())) {
      throw new LauncherException(
          "the seed's hash is now " + drawRecord.seedHash() + ", not " + seedHash);
    }
    VerifiedDraw draw = VerifiedDraw.verifyRecord(drawRecord);
    SeckillCommand.printLine(
        "The draw of " + saleId + " follows from its seed: " + draw.formatSummary() + ".");
    if (seedHash == null) {
      SeckillCommand.printLine(
          "Its hash is "
              + drawRecord.seedHash()
              + ". Compare that with the one shown before entries opened.");
    }
    if (entryNumber != null) {
      SeckillCommand.printLine(draw.describeEntry(entryNumber));
    }
    return 0;
  }
}
