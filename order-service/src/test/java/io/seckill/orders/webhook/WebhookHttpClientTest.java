package io.seckill.orders.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.runtime.concurrent.Futures;
import io.seckill.runtime.webhook.WebhookSigner;
import io.vertx.core.Vertx;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The host names here do not resolve, so a request arrives only if it uses the supplied address.
 */
class WebhookHttpClientTest {
  private static final String PASSWORD = "changeit";
  private final Vertx vertx = Vertx.vertx();
  private final WebhookAddressPolicy defaultPolicy = new WebhookAddressPolicy(List.of());

  @AfterEach
  void restoreEnvironment() {
    System.clearProperty("javax.net.ssl.trustStore");
    System.clearProperty("javax.net.ssl.trustStorePassword");
    vertx.close();
  }

  @Test
  void rejectsLoopbackByDefaultOnRegistrationAndOnDelivery() {
    try (MockWebhookReceiver receiver = new MockWebhookReceiver();
        WebhookHttpClient client =
            new WebhookHttpClient(
                vertx, defaultPolicy, Clock.systemUTC(), 1, Duration.ofMinutes(1))) {
      assertThatThrownBy(
              () ->
                  new WebhookEndpointRequest(receiver.getUrl(), null, null)
                      .validateFields(defaultPolicy))
          .hasMessageContaining(WebhookAddressPolicy.NOT_ALLOWED_MESSAGE);
      assertThatThrownBy(
              () -> Futures.await(client.resolveAddresses(URI.create(receiver.getUrl()))))
          .hasMessageContaining(WebhookAddressPolicy.NOT_ALLOWED_MESSAGE);
    }
  }

  @Test
  void timesOutIfTheReceiverDoesNotRespond() {
    CompletableFuture<Integer> responseStatus = new CompletableFuture<>();
    try (MockWebhookReceiver receiver = new MockWebhookReceiver()) {
      receiver.statusSupplier = responseStatus::join;
      assertThatThrownBy(() -> postMessage(receiver, "http://shop.invalid", Duration.ofMillis(100)))
          .hasRootCauseInstanceOf(TimeoutException.class);
      responseStatus.complete(200);
    }
  }

  @Test
  void requiresATrustedCertificateForTheUrlHost(@TempDir Path directory) throws Exception {
    Path keyStoreFile = directory.resolve("shop.p12");
    try (MockWebhookReceiver receiver =
        new MockWebhookReceiver(createSslContext("shop.invalid", keyStoreFile))) {
      Duration timeout = Duration.ofMinutes(1);
      assertThatThrownBy(() -> postMessage(receiver, "https://shop.invalid", timeout))
          .hasStackTraceContaining("certification path");

      System.setProperty("javax.net.ssl.trustStore", keyStoreFile.toString());
      System.setProperty("javax.net.ssl.trustStorePassword", PASSWORD);
      assertThatThrownBy(() -> postMessage(receiver, "https://other.invalid", timeout))
          .hasStackTraceContaining("matching other.invalid");
      assertThat(postMessage(receiver, "https://shop.invalid", timeout)).isEqualTo(204);
      assertThat(receiver.requests)
          .singleElement()
          .satisfies(
              request ->
                  assertThat(request.headers().getFirst("Host")).startsWith("shop.invalid:"));
    }
  }

  private int postMessage(MockWebhookReceiver receiver, String origin, Duration timeout) {
    URI url = URI.create(receiver.getUrl().replace("http://localhost", origin));
    try (WebhookHttpClient client =
        new WebhookHttpClient(vertx, defaultPolicy, Clock.systemUTC(), 1, timeout)) {
      return Futures.await(
          client.postMessage(
              url,
              List.of(InetAddress.getLoopbackAddress()),
              new WebhookSigner("whsec_AAAA"),
              "msg",
              new byte[0]));
    }
  }

  private static SSLContext createSslContext(String host, Path keyStoreFile) throws Exception {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    assertThat(
            new ProcessBuilder(
                    keytool,
                    "-genkeypair",
                    "-keyalg",
                    "EC",
                    "-dname",
                    "CN=" + host,
                    "-ext",
                    "SAN=dns:" + host,
                    "-keystore",
                    keyStoreFile.toString(),
                    "-storepass",
                    PASSWORD)
                .start()
                .waitFor())
        .isZero();
    KeyManagerFactory keyManagers =
        KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keyManagers.init(
        KeyStore.getInstance(keyStoreFile.toFile(), PASSWORD.toCharArray()),
        PASSWORD.toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keyManagers.getKeyManagers(), null, null);
    return tls;
  }
}
