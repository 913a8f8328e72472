package io.seckill.systemtest.api;

import io.seckill.harness.StackDeployment;
import io.seckill.harness.TestWorkspace;
import io.seckill.harness.stores.PostgresServer;
import io.seckill.harness.stores.RedisServerProcess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Starts the stack that all {@code shared-stack} tests use, once per JVM. It uses the embedded
 * stores, or Debian's if the system property {@code seckill.stores} is {@code debian}.
 */
final class SharedStackExtension implements BeforeAllCallback {
  private static volatile StackDeployment stack;

  static StackDeployment getStack() {
    return stack;
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    var store = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
    store.getOrComputeIfAbsent(SharedStackExtension.class, key -> startStack(store));
  }

  private static Object startStack(ExtensionContext.Store store) {
    String storeType = System.getProperty("seckill.stores", "embedded");
    try {
      TestWorkspace workspace = new TestWorkspace("shared-stack-" + storeType);
      store.put(TestWorkspace.class, workspace);
      List<String> options = new ArrayList<>(List.of("--empty"));
      if (storeType.equals("debian")) {
        options.addAll(
            List.of(
                "--redis",
                RedisServerProcess.formatUrl(
                    RedisServerProcess.start(workspace, "redis").awaitReady().getPort())));
        options.addAll(
            List.of("--postgres", PostgresServer.startDebian(workspace).database().toLibpqUrl()));
      }
      stack =
          StackDeployment.start(
              workspace,
              workspace.resolve("data"),
              Map.of("SECKILL_WEBHOOK_ALLOWED_NETWORKS", "127.0.0.1/32"),
              options);
      return stack;
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
