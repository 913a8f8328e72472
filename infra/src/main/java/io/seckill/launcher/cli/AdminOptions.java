package io.seckill.launcher.cli;

import io.seckill.launcher.LauncherException;
import io.seckill.launcher.admin.AdminApiClient;
import io.seckill.launcher.datadir.StackDataDirectory;
import io.seckill.launcher.datadir.StackSecret;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that locate the admin API. */
final class AdminOptions {
  @Mixin private DataOption dataOption = new DataOption();

  @Option(
      names = "--url",
      paramLabel = "URL",
      converter = HttpUrlConverter.class,
      description =
          "A gateway to use instead of the data directory's. Set SECKILL_ADMIN_TOKEN too.")
  private @Nullable URI url;

  AdminApiClient createClient() throws IOException {
    StackDataDirectory dataDirectory = dataOption.getDirectory();
    URI gatewayUrl = url == null ? URI.create(dataDirectory.getRunningStatus().url()) : url;
    // Send the data directory's token only to that directory's own gateway.
    boolean isLocalGateway =
        dataDirectory
            .findLastStatus()
            .filter(status -> gatewayUrl.resolve("/").toString().equals(status.url() + "/"))
            .isPresent();
    Optional<String> token =
        isLocalGateway
            ? dataDirectory.findSecret(StackSecret.ADMIN_TOKEN)
            : StackSecret.ADMIN_TOKEN.fromEnvironment();
    return new AdminApiClient(
        gatewayUrl,
        token.orElseThrow(
            () ->
                new LauncherException(
                    "set SECKILL_ADMIN_TOKEN to the admin token of " + gatewayUrl)));
  }
}
