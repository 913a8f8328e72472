package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ProcessResult;
import io.seckill.harness.SaleClient;
import io.seckill.systemtest.support.MarkdownScript;
import io.seckill.systemtest.support.MockWebhookEndpoint;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Runs the commands of {@code docs/integration.md}. */
@Tag("outside")
@Isolated
final class IntegrationGuideIT extends AbstractSharedStackTest {
  @Test
  void runsTheGuideFromSignInToWebhookDelivery(@TempDir Path directory) throws Exception {
    String commands = MarkdownScript.extractShellBlocks("docs/integration.md");
    Path functionsFile = directory.resolve("functions");
    Path script =
        Files.writeString(
            directory.resolve("guide"),
            commands
                + """
        admin "/api/admin/webhooks/$WAREHOUSE_ID" -X DELETE
        { declare -f; declare -p WAREHOUSE_SECRET; } >"$1"
        """);

    try (MockWebhookEndpoint endpoint = new MockWebhookEndpoint(() -> 204)) {
      Map<String, String> settings = new HashMap<>(stack.getClientVariables());
      settings.put("WAREHOUSE_URL", endpoint.getUrl());
      String stdout =
          ProcessResult.runCommand(
                  settings, "timeout", 120, "bash", "-euo", "pipefail", script, functionsFile)
              .requireSuccess();

      assertThat(stdout)
          .contains(
              "https://shop.example/checkout/ord_", "customer-1042,BOOT-42,1,99.00,EUR,confirmed");
      MockWebhookEndpoint.ReceivedWebhook orderWebhook =
          endpoint.getDeliveries().stream()
              .filter(delivery -> delivery.body().contains("boot-drop"))
              .findAny()
              .orElseThrow();
      assertThat(orderWebhook.body()).contains("customer-1042", "Hauptstraße 1");
      // Pass the body in a file: an argument would be converted to the platform's encoding.
      Path bodyFile = Files.writeString(directory.resolve("body"), orderWebhook.body());
      String verifyCommand = ". \"$0\"; is_from_seckill \"$1\" \"$2\" \"$3\" \"$(cat \"$4\")\"";
      assertThat(
              ProcessResult.runCommand(
                      Map.of(),
                      "bash",
                      "-c",
                      verifyCommand,
                      functionsFile,
                      orderWebhook.id(),
                      orderWebhook.timestamp(),
                      orderWebhook.signature(),
                      bodyFile)
                  .exitStatus())
          .isZero();
      assertThat(
              ProcessResult.runCommand(
                      Map.of(),
                      "bash",
                      "-c",
                      verifyCommand,
                      functionsFile,
                      "msg_other",
                      orderWebhook.timestamp(),
                      orderWebhook.signature(),
                      bodyFile)
                  .exitStatus())
          .isOne();
    }
    assertThat(new SaleClient(operator, "boot-drop", List.of("BOOT-42")).exportCsv())
        .doesNotContain("customer-1042", "Hauptstraße");
  }
}
