package io.seckill.launcher.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.seckill.launcher.LauncherException;
import io.seckill.launcher.Polling;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A client of the gateway's admin API. An error response throws {@link LauncherException}.
 * Thread-safe.
 */
public final class AdminApiClient {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Duration RESPONSE_TIMEOUT = Duration.ofMinutes(2);
  private static final Duration STATE_TIMEOUT = Duration.ofMinutes(2);
  private static final int MAX_TOKENS_PER_REQUEST = 10_000;

  private final HttpClient httpClient = createHttpClient();
  private final String url;
  private final String token;

  public AdminApiClient(URI url, String token) {
    this.url = url.toString().replaceFirst("/+$", "");
    // During a rotation the value holds two tokens, the new one first.
    this.token = token.split(",", 2)[0];
  }

  /** Creates a client for the routes that need no token. */
  public static AdminApiClient createAnonymous(URI url) {
    return new AdminApiClient(url, "");
  }

  public static HttpClient createHttpClient() {
    return HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1)
        .connectTimeout(Duration.ofSeconds(10))
        .build();
  }

  public JsonNode importProducts(byte[] csv, boolean dryRun)
      throws IOException, InterruptedException {
    String path = "/api/admin/products/import" + (dryRun ? "?dryRun=true" : "");
    return readJson(
        sendRequest(
            createRequest(path)
                .header("Content-Type", "text/csv")
                .POST(BodyPublishers.ofByteArray(csv))));
  }

  public void putProduct(String sku, Map<String, ?> product)
      throws IOException, InterruptedException {
    sendJson("PUT", "/api/admin/products/" + encodePathSegment(sku), product);
  }

  /** Returns the URL at which the gateway serves the image. */
  public String uploadImage(byte[] image) throws IOException, InterruptedException {
    return readJson(
            sendRequest(
                createRequest("/api/admin/pictures").POST(BodyPublishers.ofByteArray(image))))
        .path("url")
        .asText();
  }

  public void createSale(Map<String, ?> sale) throws IOException, InterruptedException {
    sendJson("POST", "/api/admin/sales", sale);
  }

  public boolean hasSale(String saleId) throws IOException, InterruptedException {
    HttpResponse<InputStream> response =
        sendRequest(createRequest(getAdminSalePath(saleId) + "/audit"));
    response.body().close();
    return response.statusCode() != 404;
  }

  /** Waits until the public API shows the sale as open. */
  public void awaitOpen(String saleId) throws InterruptedException {
    Polling.waitUntil(
        () -> {
          HttpResponse<InputStream> response =
              sendRequest(createRequest("/api/sales/" + encodePathSegment(saleId)));
          return JSON.readTree(response.body()).path("state").asText().equals("open");
        },
        STATE_TIMEOUT,
        "the sale " + saleId + " did not open");
  }

  /** Ends the sale, and waits until it has settled. */
  public void settleSale(String saleId) throws IOException, InterruptedException {
    sendJson("POST", getAdminSalePath(saleId) + "/end", Map.of());
    Polling.waitUntil(
        () -> getAudit(saleId).getState().equals("settled"),
        STATE_TIMEOUT,
        "the sale " + saleId + " did not settle");
  }

  public SaleAudit getAudit(String saleId) throws IOException, InterruptedException {
    return new SaleAudit(
        saleId, readJson(sendRequest(createRequest(getAdminSalePath(saleId) + "/audit"))));
  }

  /** Streams the sale's orders as CSV. The caller closes the stream. */
  public InputStream exportOrders(String saleId) throws IOException, InterruptedException {
    return requireSuccess(sendRequest(createRequest(getAdminSalePath(saleId) + "/orders.csv")));
  }

  /** Returns the page of a raffle's public record at the zero-based {@code pageIndex}. */
  public JsonNode getDrawPage(String saleId, long pageIndex)
      throws IOException, InterruptedException {
    return readJson(
        sendRequest(
            createRequest(
                "/api/sales/" + encodePathSegment(saleId) + "/draw?cursor=" + pageIndex)));
  }

  public List<String> createShopperTokens(List<String> shopperIds)
      throws IOException, InterruptedException {
    List<String> tokens = new ArrayList<>(shopperIds.size());
    for (int fromIndex = 0; fromIndex < shopperIds.size(); fromIndex += MAX_TOKENS_PER_REQUEST) {
      List<String> batch =
          shopperIds.subList(
              fromIndex, Math.min(fromIndex + MAX_TOKENS_PER_REQUEST, shopperIds.size()));
      sendJson("POST", "/api/admin/shopper-tokens", Map.of("shoppers", batch))
          .path("tokens")
          .forEach(issuedToken -> tokens.add(issuedToken.asText()));
    }
    return tokens;
  }

  private JsonNode sendJson(String method, String path, Object body)
      throws IOException, InterruptedException {
    BodyPublisher json = BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body));
    return readJson(
        sendRequest(
            createRequest(path).header("Content-Type", "application/json").method(method, json)));
  }

  private HttpRequest.Builder createRequest(String path) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path)).timeout(RESPONSE_TIMEOUT);
    return token.isEmpty() ? request : request.header("Authorization", "Bearer " + token);
  }

  private HttpResponse<InputStream> sendRequest(HttpRequest.Builder request)
      throws IOException, InterruptedException {
    try {
      return httpClient.send(request.build(), BodyHandlers.ofInputStream());
    } catch (IOException e) {
      throw new IOException(
          "no response from " + url + ": " + LauncherException.describeError(e), e);
    }
  }

  private static JsonNode readJson(HttpResponse<InputStream> response) throws IOException {
    return JSON.readTree(requireSuccess(response));
  }

  private static InputStream requireSuccess(HttpResponse<InputStream> response) throws IOException {
    if (response.statusCode() / 100 == 2) {
      return response.body();
    }
    String defaultMessage = response.uri() + " responded with status " + response.statusCode();
    try (InputStream body = response.body()) {
      JsonNode problem = JSON.readTree(body);
      throw new LauncherException(
          problem.path("detail").asText(problem.path("title").asText(defaultMessage)));
    } catch (JsonProcessingException notAProblemDocument) {
      throw new LauncherException(defaultMessage);
    }
  }

  private static String getAdminSalePath(String saleId) {
    return "/api/admin/sales/" + encodePathSegment(saleId);
  }

  private static String encodePathSegment(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
