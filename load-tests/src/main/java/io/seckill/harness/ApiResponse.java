package io.seckill.harness;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.seckill.launcher.LauncherException;
import java.util.List;
import java.util.Map;

/** An HTTP response, with the route that was requested. */
public record ApiResponse(
    String route, int status, Map<String, List<String>> headers, String text) {
  public static final int NO_RESPONSE = 0;
  public static final ObjectMapper JSON = new ObjectMapper();

  public JsonNode getJson() {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      throw new LauncherException(this + ", which is not JSON");
    }
  }

  /** Returns the body's field {@code name} as text, or an empty string if it is absent. */
  public String getField(String name) {
    return getJson().path(name).asText();
  }

  public String getHeader(String name) {
    return String.join(", ", headers.getOrDefault(name, List.of()));
  }

  public boolean isSuccessful() {
    return status / 100 == 2;
  }

  /** Whether the client should send the same request again. */
  public boolean isRetryable() {
    return status == NO_RESPONSE || status == 429 || status == 503;
  }

  /**
   * Returns the status, with the error code of a rejection: {@code "201"} or {@code "409
   * sold-out"}.
   */
  public String getOutcome() {
    return status < 400 ? String.valueOf(status) : status + " " + getField("code");
  }

  /** Returns this response, or throws unless its status is 2xx. */
  public ApiResponse requireSuccess() {
    if (!isSuccessful()) {
      throw new LauncherException(toString());
    }
    return this;
  }

  @Override
  public String toString() {
    return route + " responded with " + status + " " + text;
  }
}
