package io.seckill.orders.webhook;

import io.seckill.runtime.webhook.WebhookSigner;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.SocketAddress;
import java.net.InetAddress;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;

/** Sends signed webhook requests over its own connection pool. Thread-safe. */
final class WebhookHttpClient implements AutoCloseable {
  private static final int CONNECT_TIMEOUT_MILLIS = 5000;

  private final Vertx vertx;
  private final WebhookAddressPolicy addressPolicy;
  private final Clock clock;
  private final Duration timeout;
  private final HttpClient client;

  WebhookHttpClient(
      Vertx vertx,
      WebhookAddressPolicy addressPolicy,
      Clock clock,
      int maxConnections,
      Duration timeout) {
    this.timeout = timeout;
    this.vertx = vertx;
    this.clock = clock;
    this.addressPolicy = addressPolicy;
    this.client =
        vertx.createHttpClient(
            new HttpClientOptions()
                .setConnectTimeout(CONNECT_TIMEOUT_MILLIS)
                .setForceSni(true)
                .setKeepAliveTimeout(4),
            new PoolOptions().setHttp1MaxSize(maxConnections));
  }

  /** Resolves the host of {@code url} to its allowed addresses, and fails if there is none. */
  Future<List<InetAddress>> resolveAddresses(URI url) {
    return vertx
        .executeBlocking(() -> addressPolicy.resolveAllowedAddresses(url.getHost()), false)
        .compose(
            addresses ->
                addresses.isEmpty()
                    ? Future.failedFuture(
                        url.getHost() + " " + WebhookAddressPolicy.NOT_ALLOWED_MESSAGE)
                    : Future.succeededFuture(addresses));
  }

  /**
   * Returns the response status. Redirects are not followed, and the response body is discarded.
   */
  Future<Integer> postMessage(
      URI url, List<InetAddress> addresses, WebhookSigner signer, String messageId, byte[] body) {
    Future<HttpClientRequest> requestFuture = openRequest(url, addresses.getFirst());
    if (addresses.size() > 1) {
      requestFuture =
          requestFuture.recover(
              failure ->
                  openRequest(
                      url,
                      addresses.get(
                          1 + ThreadLocalRandom.current().nextInt(addresses.size() - 1))));
    }
    return requestFuture.compose(
        request -> {
          // The timeout covers the whole exchange, since an idle timeout would not stop a slow
          // response.
          long timerId =
              vertx.setTimer(
                  timeout.toMillis(),
                  timer ->
                      request.reset(
                          0,
                          new TimeoutException(
                              "No response within " + timeout.toSeconds() + " seconds")));
          Future<Integer> statusFuture =
              request
                  .response()
                  .compose(response -> response.end().otherwiseEmpty().map(response.statusCode()))
                  .andThen(result -> vertx.cancelTimer(timerId));
          String timestamp = Long.toString(clock.instant().getEpochSecond());
          request
              .putHeader("Content-Type", "application/json")
              .putHeader("User-Agent", "Seckill")
              .putHeader("webhook-id", messageId)
              .putHeader("webhook-timestamp", timestamp)
              .putHeader("webhook-signature", signer.sign(messageId, timestamp, body))
              .end(Buffer.buffer(body));
          return statusFuture;
        });
  }

  @Override
  public void close() {
    client.close();
  }

  /**
   * Connects to {@code address} without a second DNS lookup. The host of {@code url} is used for
   * TLS and the Host header.
   */
  private Future<HttpClientRequest> openRequest(URI url, InetAddress address) {
    boolean isTls = url.getScheme().equalsIgnoreCase("https");
    int defaultPort = isTls ? 443 : 80;
    int port = url.getPort() < 0 ? defaultPort : url.getPort();
    URI asciiUrl = URI.create(url.toASCIIString());
    String path = asciiUrl.getRawPath().isEmpty() ? "/" : asciiUrl.getRawPath();
    return client.request(
        new RequestOptions()
            .setServer(SocketAddress.inetSocketAddress(port, address.getHostAddress()))
            .setMethod(HttpMethod.POST)
            .setSsl(isTls)
            .setHost(url.getHost())
            .setPort(port)
            .setURI(asciiUrl.getRawQuery() == null ? path : path + "?" + asciiUrl.getRawQuery())
            .setFollowRedirects(false)
            .setConnectTimeout(CONNECT_TIMEOUT_MILLIS));
  }
}
