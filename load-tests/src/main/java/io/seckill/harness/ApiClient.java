package io.seckill.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.launcher.LauncherException;
import io.seckill.launcher.admin.AdminApiClient;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * An HTTP client with a fixed base URL and headers. A route is a method and a path: {@code "GET
 * /api/sales"}.
 */
public record ApiClient(String url, Map<String, String> headers) {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);
  private static final HttpClient HTTP = AdminApiClient.createHttpClient();

  public ApiClient(String url) {
    this(url, Map.of("Content-Type", "application/json"));
  }

  /** Sends {@code count} requests concurrently. */
  public static List<ApiResponse> sendConcurrently(int count, IntFunction<ApiResponse> request) {
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      List<CompletableFuture<ApiResponse>> responses =
          IntStream.range(0, count)
              .mapToObj(i -> CompletableFuture.supplyAsync(() -> request.apply(i), threads))
              .toList();
      return responses.stream().map(CompletableFuture::join).toList();
    }
  }

  public ApiClient withHeader(String header, String value) {
    Map<String, String> newHeaders = new HashMap<>(headers);
    newHeaders.put(header, value);
    return new ApiClient(url, newHeaders);
  }

  public ApiClient withToken(String token) {
    return withHeader("Authorization", "Bearer " + token);
  }

  public ApiResponse send(String route) {
    return send(route, "");
  }

  /**
   * Sends a text or byte {@code body} unchanged, a stream chunked, and any other as JSON. Throws if
   * there is no response.
   */
  public ApiResponse send(String route, Object body) {
    ApiResponse response = trySend(route, body);
    if (response.status() == ApiResponse.NO_RESPONSE) {
      throw new LauncherException(route + " had no response: " + response.text());
    }
    return response;
  }

  /** As {@link #send}, but returns the status {@link ApiResponse#NO_RESPONSE} on an I/O error. */
  public ApiResponse trySend(String route, Object body) {
    return trySend(route, body, TIMEOUT);
  }

  public ApiResponse trySend(String route, Object body, Duration timeout) {
    String[] parts = route.split(" ", 2);
    try {
      BodyPublisher content =
          switch (body) {
            case byte[] raw -> BodyPublishers.ofByteArray(raw);
            case String text -> BodyPublishers.ofString(text);
            case InputStream stream -> BodyPublishers.ofInputStream(() -> stream);
            default -> BodyPublishers.ofByteArray(ApiResponse.JSON.writeValueAsBytes(body));
          };
      HttpRequest.Builder request =
          HttpRequest.newBuilder(URI.create(url + parts[1]))
              .method(parts[0], content)
              .timeout(timeout);
      headers.forEach(request::header);
      HttpResponse<String> response =
          HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString(UTF_8));
      return new ApiResponse(
          route, response.statusCode(), response.headers().map(), response.body());
    } catch (IOException e) {
      return new ApiResponse(route, ApiResponse.NO_RESPONSE, Map.of(), e.toString());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException(route);
    }
  }
}
