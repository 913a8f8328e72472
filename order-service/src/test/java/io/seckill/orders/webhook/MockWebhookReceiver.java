package io.seckill.orders.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.seckill.domain.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntSupplier;

/** A webhook receiver on loopback that records its requests. */
final class MockWebhookReceiver implements AutoCloseable {
  record ReceivedRequest(String target, Headers headers, String body) {
    JsonNode parseBody() {
      return Json.read(body.getBytes(UTF_8), JsonNode.class);
    }

    String getMessageId() {
      return headers.getFirst("webhook-id");
    }
  }

  final List<ReceivedRequest> requests = new CopyOnWriteArrayList<>();
  volatile IntSupplier statusSupplier = () -> 204;
  private final HttpServer server;

  MockWebhookReceiver() {
    this(null);
  }

  /** Serves HTTPS unless {@code tls} is null. */
  MockWebhookReceiver(javax.net.ssl.SSLContext tls) {
    InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    try {
      server = tls == null ? HttpServer.create(address, 64) : HttpsServer.create(address, 64);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (server instanceof HttpsServer httpsServer) {
      httpsServer.setHttpsConfigurator(new HttpsConfigurator(tls));
    }
    server.setExecutor(task -> Thread.ofPlatform().daemon().start(task));
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            requests.add(
                new ReceivedRequest(
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            exchange.getResponseHeaders().add("Location", getUrl() + "/elsewhere");
            exchange.sendResponseHeaders(statusSupplier.getAsInt(), -1);
          }
        });
    server.start();
  }

  String getUrl() {
    return "http://localhost:" + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
