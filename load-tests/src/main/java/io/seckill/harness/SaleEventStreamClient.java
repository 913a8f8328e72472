package io.seckill.harness;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.launcher.LauncherException;
import io.seckill.runtime.concurrent.Deadline;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.function.Predicate;

/** Reads a sale's server-sent events. Not thread-safe. */
public final class SaleEventStreamClient implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  private final HttpURLConnection connection;
  private final BufferedReader lines;

  /** Opens the stream, and throws unless the status is 200. */
  public SaleEventStreamClient(ApiClient gateway, SaleClient sale) throws IOException {
    URI uri = URI.create(gateway.url() + "/api/sales/" + sale.id() + "/events");
    connection = (HttpURLConnection) uri.toURL().openConnection();
    connection.setReadTimeout((int) TIMEOUT.toMillis());
    gateway.headers().forEach(connection::setRequestProperty);
    if (connection.getResponseCode() != 200) {
      throw new LauncherException(uri + " responded with status " + connection.getResponseCode());
    }
    lines =
        new BufferedReader(
            new InputStreamReader(connection.getInputStream(), StandardCharsets.UTF_8));
  }

  /** Returns the next event that matches {@code isExpected}. */
  public JsonNode awaitEvent(Predicate<JsonNode> isExpected) throws IOException {
    Deadline deadline = Deadline.after(TIMEOUT);
    String line;
    while (!deadline.isExpired() && (line = lines.readLine()) != null) {
      if (line.startsWith("data:")) {
        JsonNode event = ApiResponse.JSON.readTree(line.substring("data:".length()));
        if (isExpected.test(event)) {
          return event;
        }
      }
    }
    throw new LauncherException("the stream ended, or had no matching event within " + TIMEOUT);
  }

  /**
   * Discards lines up to the first that contains {@code text}, without parsing them. Only the read
   * timeout applies.
   */
  public void skipPastText(String text) throws IOException {
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      if (line.contains(text)) {
        return;
      }
    }
    throw new EOFException("the stream ended without " + text);
  }

  /** Reads to the end of the stream. Throws if the connection is reset instead. */
  public String readRemaining() throws IOException {
    Deadline deadline = Deadline.after(TIMEOUT);
    StringBuilder remaining = new StringBuilder();
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      if (deadline.isExpired()) {
        throw new LauncherException("the stream did not end within " + TIMEOUT);
      }
      remaining.append(line);
    }
    return remaining.toString();
  }

  @Override
  public void close() {
    connection.disconnect();
  }
}
