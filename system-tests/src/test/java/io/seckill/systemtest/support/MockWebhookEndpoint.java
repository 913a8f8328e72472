package io.seckill.systemtest.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.seckill.harness.ApiResponse;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;

/** An HTTP server on loopback that records the webhooks that it receives. */
public final class MockWebhookEndpoint implements AutoCloseable {
  public record ReceivedWebhook(
      String path, String id, String timestamp, String signature, String body) {
    public JsonNode parseBody() {
      return new ApiResponse(path, 200, Map.of(), body).getJson();
    }
  }

  private final List<ReceivedWebhook> deliveries = new CopyOnWriteArrayList<>();
  private final ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor();
  private final HttpServer server;

  /** Responds with the status from {@code statusSupplier}, which may block. */
  public MockWebhookEndpoint(IntSupplier statusSupplier) throws IOException {
    server =
        HttpServer.create(
            new InetSocketAddress(
                io.seckill.launcher.process.PortAllocator.getLoopbackAddress(), 0),
            0,
            "/",
            exchange -> handleRequest(exchange, statusSupplier));
    server.setExecutor(executor);
    server.start();
  }

  public String getUrl() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/hook";
  }

  /**
   * Returns the deliveries about the order or sale {@code subjectId}, without those of other tests.
   */
  public List<ReceivedWebhook> findDeliveries(String subjectId) {
    return deliveries.stream()
        .filter(delivery -> delivery.parseBody().at("/data/id").asText().equals(subjectId))
        .toList();
  }

  public List<ReceivedWebhook> getDeliveries() {
    return List.copyOf(deliveries);
  }

  public void clearDeliveries() {
    deliveries.clear();
  }

  @Override
  public void close() {
    server.stop(0);
    executor.shutdownNow();
  }

  private void handleRequest(HttpExchange exchange, IntSupplier statusSupplier) throws IOException {
    try (exchange) {
      UnaryOperator<String> getHeader =
          name -> exchange.getRequestHeaders().getFirst("webhook-" + name);
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      int status = statusSupplier.getAsInt();
      deliveries.add(
          new ReceivedWebhook(
              exchange.getRequestURI().getPath(),
              getHeader.apply("id"),
              getHeader.apply("timestamp"),
              getHeader.apply("signature"),
              body));
      exchange.getResponseHeaders().add("Location", "/moved");
      exchange.sendResponseHeaders(status, -1);
    }
  }
}
