package io.seckill.systemtest.api;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import com.nimbusds.jose.JOSEException;
import io.seckill.harness.ApiClient;
import io.seckill.harness.ManagedProcess;
import io.seckill.harness.ProjectPaths;
import io.seckill.harness.StackDeployment;
import io.seckill.harness.TestWorkspace;
import io.seckill.launcher.process.ProcessSpec;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Starts a second gateway on the shared stack's stores. Unlike the first, it has a mailer, an
 * OpenID Connect provider, a trusted proxy and an https public URL.
 */
final class SecondGatewayExtension implements BeforeAllCallback {
  static final String PUBLIC_URL = "https://shop.example";

  record Fixture(ApiClient client, GreenMail mailServer, MockOidcProvider oidcProvider) {}

  private static volatile Fixture fixture;

  static Fixture getFixture() {
    return fixture;
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    var store = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
    fixture =
        store.getOrComputeIfAbsent(
            SecondGatewayExtension.class,
            key -> startGateway(store.get(TestWorkspace.class, TestWorkspace.class)),
            Fixture.class);
  }

  private static Fixture startGateway(TestWorkspace workspace) {
    try {
      MockOidcProvider oidcProvider = workspace.register(new MockOidcProvider());
      GreenMail mailServer = new GreenMail(new ServerSetup(0, "127.0.0.1", "smtp").dynamicPort());
      mailServer.start();
      workspace.<AutoCloseable>register(mailServer::stop);
      int port = workspace.allocatePort();
      Map<String, String> settings = buildConnectionSettings(SharedStackExtension.getStack());
      settings.put("QUARKUS_HTTP_PORT", String.valueOf(port));
      settings.put("QUARKUS_MAILER_HOST", "127.0.0.1");
      settings.put("QUARKUS_MAILER_PORT", String.valueOf(mailServer.getSmtp().getPort()));
      settings.put("QUARKUS_MAILER_START_TLS", "DISABLED");
      settings.put("QUARKUS_MAILER_FROM", "shop@shop.example");
      settings.put("SECKILL_PUBLIC_URL", PUBLIC_URL);
      settings.put("SECKILL_TRUSTED_PROXIES", "127.0.0.1");
      settings.put("SECKILL_OIDC_ISSUER", oidcProvider.getIssuer());
      settings.put("SECKILL_OIDC_AUDIENCE", MockOidcProvider.AUDIENCE);
      List<String> command =
          List.of(
              System.getProperty("java.home") + "/bin/java",
              "-XX:TieredStopAtLevel=1",
              "-XX:+UseSerialGC",
              "--add-opens=java.base/java.lang=ALL-UNNAMED",
              "-jar",
              ProjectPaths.ROOT.resolve("gateway/target/quarkus-app/quarkus-run.jar").toString());
      var spec =
          new ProcessSpec(
              "second gateway",
              port,
              command,
              settings,
              workspace.resolve(""),
              workspace.resolve("second-gateway.log"),
              "TERM");
      ApiClient client = new ApiClient("http://127.0.0.1:" + port);
      workspace
          .register(
              new ManagedProcess(
                  spec, () -> client.trySend("GET /q/health/ready", "").isSuccessful()))
          .awaitReady();
      return new Fixture(client, mailServer, oidcProvider);
    } catch (IOException | InterruptedException | JOSEException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Map<String, String> buildConnectionSettings(StackDeployment stack)
      throws IOException {
    Map<String, String> settings = ProjectPaths.buildEnvironment(stack.getClientVariables());
    settings.put("QUARKUS_REDIS_HOSTS", stack.readStatus().path("redis").asText());
    settings.put("SECKILL_TOKEN_SECRET", stack.readSecret("token-secret"));
    settings.put("SECKILL_SERVICE_SECRET", stack.readSecret("service-secret"));
    settings.put(
        "SECKILL_INVENTORY_SERVICE",
        URI.create(stack.createClients("inventory-service").getFirst().url()).getAuthority());
    settings.put(
        "SECKILL_ORDER_SERVICE",
        URI.create(stack.createClients("order-service").getFirst().url()).getAuthority());
    return settings;
  }
}
