package io.seckill.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.json.Json;
import io.seckill.runtime.http.Problem;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Replaces inventory-service or order-service on a loopback port. It passes health probes, and
 * responds with 404 to any other request that has no stub. Thread-safe.
 */
public final class FakeBackendService implements AutoCloseable {
  /** {@code query} is not decoded. */
  public record RecordedRequest(String method, String path, @Nullable String query, String body) {
    public <T> T parseBody(Class<T> type) {
      return Json.read(body.getBytes(UTF_8), type);
    }
  }

  private final Map<String, Function<RecordedRequest, @Nullable Object>> stubs =
      new ConcurrentHashMap<>();
  private final List<RecordedRequest> requests = new CopyOnWriteArrayList<>();
  private final HttpServer server;

  FakeBackendService() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.createContext("/", this::handleExchange);
    server.start();
  }

  /**
   * {@code handler} returns a {@link Rejection} for a problem response, null for 204, or any other
   * object for 200 with its JSON.
   */
  public void stubRoute(
      String method, String path, Function<RecordedRequest, @Nullable Object> handler) {
    stubs.put(method + " " + path, handler);
  }

  /** Returns the requests for {@code path} since the current test began. */
  public List<RecordedRequest> getRequests(String path) {
    return requests.stream().filter(request -> request.path().equals(path)).toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  String getAddress() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  void clearStubsAndRequests() {
    stubs.clear();
    requests.clear();
  }

  private void handleExchange(HttpExchange exchange) throws IOException {
    try (exchange) {
      RecordedRequest request =
          new RecordedRequest(
              exchange.getRequestMethod(),
              exchange.getRequestURI().getPath(),
              exchange.getRequestURI().getRawQuery(),
              new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      requests.add(request);
      Object result =
          stubs
              .getOrDefault(
                  request.method() + " " + request.path(), FakeBackendService::getDefaultResult)
              .apply(request);
      if (result == null) {
        exchange.sendResponseHeaders(204, -1);
      } else if (result instanceof Rejection rejection) {
        sendJson(
            exchange,
            Problem.getHttpStatus(rejection.code()),
            Problem.MEDIA_TYPE,
            Problem.of(rejection));
      } else {
        sendJson(exchange, 200, "application/json", result);
      }
    }
  }

  private static @Nullable Object getDefaultResult(RecordedRequest request) {
    return request.path().startsWith("/q/health") ? null : ErrorCode.NOT_FOUND.toRejection();
  }

  private static void sendJson(HttpExchange exchange, int status, String mediaType, Object body)
      throws IOException {
    byte[] json = Json.toBytes(body);
    exchange.getResponseHeaders().set("Content-Type", mediaType);
    exchange.sendResponseHeaders(status, json.length);
    exchange.getResponseBody().write(json);
  }
}
