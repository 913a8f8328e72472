package io.seckill.launcher.stack;

import io.seckill.launcher.admin.AdminApiClient;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;

/** Calls a service's readiness endpoint. */
final class ReadinessProbe {
  private static final HttpClient HTTP = AdminApiClient.createHttpClient();

  private ReadinessProbe() {}

  /** Returns true, or throws with the response body if the service is not ready. */
  static boolean isReady(String url) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url + "/q/health/ready"))
            .timeout(Duration.ofSeconds(10))
            .build();
    HttpResponse<String> response = HTTP.send(request, BodyHandlers.ofString());
    if (response.statusCode() != 200) {
      throw new IOException(response.body());
    }
    return true;
  }
}
