package io.seckill.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.json.Json;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.IngestPosition;
import io.seckill.domain.sale.StockReturns;
import io.seckill.runtime.http.Problem;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A loopback HTTP server with configurable responses. By default, it has stored no commits. */
public final class OrderServiceStub implements AutoCloseable {
  private final HttpServer server;
  private final Map<String, Object> responsesByUri = new ConcurrentHashMap<>();
  private final Map<String, List<String>> requestBodiesByUri = new ConcurrentHashMap<>();

  OrderServiceStub() throws IOException {
    setResponse("/internal/stock-returns", new StockReturns(List.of()));
    setResponse("/internal/stock-returns/credited", Map.of());
    setResponse("/internal/addresses/prewarm", Map.of());
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::handleRequest);
    server.start();
  }

  public String getAddress() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  /**
   * {@code uri} includes the query. A {@link Rejection} as {@code body} gives an error response.
   */
  public void setResponse(String uri, Object body) {
    responsesByUri.put(uri, body);
  }

  public List<String> getRequestBodies(String uri) {
    return requestBodiesByUri.computeIfAbsent(uri, key -> new CopyOnWriteArrayList<>());
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void handleRequest(HttpExchange exchange) throws IOException {
    try (exchange) {
      String uri = exchange.getRequestURI().toString();
      Object body =
          responsesByUri.getOrDefault(
              uri,
              uri.endsWith("/progress")
                  ? new IngestPosition(Head.NONE, false)
                  : ErrorCode.NOT_FOUND.toRejection());
      getRequestBodies(uri).add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      byte[] json = Json.toBytes(body);
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(
          body instanceof Rejection rejection ? Problem.getHttpStatus(rejection.code()) : 200,
          json.length);
      exchange.getResponseBody().write(json);
    }
  }
}
