package io.seckill.systemtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ApiClient;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.ProjectPaths;
import io.seckill.harness.SaleClient;
import io.seckill.harness.StackDeployment;
import io.seckill.harness.TestWorkspace;
import io.seckill.launcher.postgres.PostgresUrl;
import java.io.IOException;
import java.net.URI;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import redis.clients.jedis.Jedis;

/** The first start on a new data directory: its output, demo sale, warm-up and web pages. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class FirstStartIT {

  private TestWorkspace workspace;
  private int port;
  private StackDeployment stack;
  private OperatorClient operator;

  @BeforeAll
  void startStack() throws Exception {
    workspace = new TestWorkspace("first-start");
    port = workspace.allocatePort();
    stack =
        StackDeployment.start(
            workspace,
            workspace.resolve("shop's data"),
            Map.of(
                "SECKILL_WARM_UP_SECONDS",
                "1",
                "SECKILL_SHOP_NAME",
                "Tom & <Co>",
                "SECKILL_SHOP_COLOR",
                "#ffd400",
                "SECKILL_SHOP_LOGO",
                "/pictures/logo.png",
                "SECKILL_WEBHOOK_ALLOWED_NETWORKS",
                "127.0.0.1/32"),
            List.of("--port", String.valueOf(port)));
    operator = stack.createOperator();
  }

  @AfterAll
  void stopStack() throws IOException {
    workspace.close();
  }

  @Test
  void appliesTheConfiguredBranding() {
    String homePage = operator.createAnonymousClient().send("GET /").requireSuccess().text();
    String themePath =
        Pattern.compile("/assets/\\w+/theme.css")
            .matcher(homePage)
            .results()
            .findFirst()
            .orElseThrow()
            .group();

    assertThat(homePage)
        .contains("<title>Sales · Tom &amp; &lt;Co&gt;</title>", "src=\"/pictures/logo.png\"");
    assertThat(operator.createAnonymousClient().send("GET " + themePath).text())
        .contains("--brand: #ffd400", "--on-brand: #000000");
    assertThat(operator.createAnonymousClient().send("GET " + themePath).getHeader("cache-control"))
        .contains("immutable");
    assertThat(
            operator
                .createAnonymousClient()
                .send("GET /assets/older/theme.css")
                .getHeader("cache-control"))
        .isEqualTo("no-store");
  }

  @Test
  @Tag("outside")
  void passesTheBrowserTests() throws Exception {
    ProcessResult playwright =
        ProcessResult.runCommand(
            stack.getClientVariables(), "npm", "--prefix", ProjectPaths.ROOT, "test");

    System.out.print(playwright.requireSuccess());
    assertThat(playwright.stdout()).contains(" passed").doesNotContain(" skipped");
  }

  @Test
  void createsADemoSaleAndPrintsTheTokenCommand() throws Exception {
    String tokenHint =
        stack
            .readOutput()
            .lines()
            .filter(line -> line.startsWith("Admin token: "))
            .findAny()
            .orElseThrow();
    String token =
        ProcessResult.runCommand(
                Map.of(), "/bin/sh", "-c", tokenHint.substring("Admin token: ".length()))
            .requireSuccess()
            .strip();

    assertThat(stack.readOutput())
        .endsWith("Ready: http://127.0.0.1:" + port + "\n")
        .doesNotContain(token);
    assertThat(
            new ApiClient(stack.getUrl())
                .withToken(token)
                .send("GET /api/admin/sales/demo")
                .getField("payment"))
        .isEqualTo("none");
    assertThat(
            operator
                .createShopper()
                .placeOrder(new SaleClient(operator, "demo", List.of("SHOE-42")), 1)
                .getField("state"))
        .isEqualTo("confirmed");
  }

  @Test
  void removesWarmUpDataFromBothStores() throws Exception {
    assertThat(stack.getDataDirectory().resolve("logs/gateway.log"))
        .content()
        .containsPattern("Warmed up with [1-9]\\d* synthetic orders");
    try (Jedis redis = new Jedis(URI.create(stack.readStatus().path("redis").asText()))) {
      assertThat(redis.keys("*"))
          .isNotEmpty()
          .filteredOn(key -> key.contains("~") || key.contains("rehearsal"))
          // A lock key is a lease, which expires.
          .allMatch(key -> key.endsWith(":lock"));
    }
    try (Connection connection =
            PostgresUrl.parse(stack.readStatus().path("postgres").asText()).connect();
        Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery("select count(*) from orders.sale where id like '~%'")) {
      row.next();
      assertThat(row.getInt(1)).isZero();
    }
  }
}
