package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.ProjectPaths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class CatalogImportIT extends AbstractSharedStackTest {
  private final String sku = OperatorClient.createUniqueId("007");

  @TempDir private Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sku,name,list_price,currency,stock\n%s,Crème mug,1299.50,EUR,1200\n",
        "\uFEFFsku,name,list_price,currency,stock\r\n%s,Crème mug,\"1,299.50\",EUR,1200\r\n",
        "Spring catalog\n\nSKU; Name ;List Price;Currency;Stock\n%s;Crème mug;1.299,50 €;EUR;1200\n;;;;\n",
        "sku\tname\tlist_price\tcurrency\tstock\n%s\tCrème mug\t€1299.5\tEUR\t1200"
      })
  void importsCommonSpreadsheetCsvDialects(String csv) {
    ApiResponse importResponse =
        admin
            .withHeader("Content-Type", "text/csv")
            .send("POST /api/admin/products/import", csv.formatted(sku))
            .requireSuccess();

    assertThat(importResponse.getField("created")).isEqualTo("1");
    JsonNode product = getProduct().requireSuccess().getJson();
    assertThat(Stream.of("name", "listPrice", "stock").map(field -> product.path(field).asText()))
        .containsExactly("Crème mug", "129950", "1200");
  }

  @Test
  void importsAFileFromTheCommandLineExceptInADryRun() throws Exception {
    Path file =
        Files.writeString(
            directory.resolve("products.csv"),
            "sku,name,list_price,currency\n" + sku + ",Tea,1200,JPY\n");

    assertThat(
            ProcessResult.runLauncher(
                    "import", file, "--dry-run", "--data", stack.getDataDirectory())
                .requireSuccess())
        .contains("nothing changed", "1 created");
    assertThat(getProduct().status()).isEqualTo(404);
    assertThat(
            ProcessResult.runCommand(
                    stack.getClientVariables(),
                    ProjectPaths.LAUNCHER,
                    "import",
                    file,
                    "--url",
                    stack.getUrl())
                .requireSuccess())
        .isEqualTo("1 created, 0 updated\n");
    assertThat(getProduct().getField("listPrice")).isEqualTo("1200");
  }

  @Test
  void rejectsTheWholeFileAndNamesTheInvalidRow() throws Exception {
    Path file =
        Files.writeString(
            directory.resolve("products.csv"),
            "sku,name,list_price,currency\n" + sku + ",Mug,8.50,EUR\nB,Cup,cheap,EUR\n");
    ProcessResult result =
        ProcessResult.runLauncher("import", file, "--data", stack.getDataDirectory());

    assertThat(result.exitStatus()).isOne();
    assertThat(result.stderr())
        .hasLineCount(1)
        .containsIgnoringCase("row 3")
        .contains("list_price");
    assertThat(getProduct().status()).isEqualTo(404);
  }

  private ApiResponse getProduct() {
    return admin.send("GET /api/admin/products/" + sku);
  }
}
