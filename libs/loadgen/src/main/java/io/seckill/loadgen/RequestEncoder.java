package io.seckill.loadgen;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Writes numbered HTTP requests. A retry writes the same {@code requestIndex} again. */
@FunctionalInterface
public interface RequestEncoder {
  void writeRequest(int requestIndex, ByteBuffer out);

  /** Returns an encoder of identical GET requests for {@code path}, without a token. */
  static RequestEncoder forAnonymousGet(String path) {
    byte[] request = (formatRequestLine("GET " + path) + "\r\n").getBytes(US_ASCII);
    return (requestIndex, out) -> out.put(request);
  }

  /**
   * Each request uses the next token and its own idempotency key. {@code route} is a method and a
   * path.
   */
  static RequestEncoder forShoppers(String route, String body, List<byte[]> tokens) {
    return forShoppers(route, body, requestIndex -> tokens.get(requestIndex % tokens.size()));
  }

  static RequestEncoder forShoppers(String route, String body, IntFunction<byte[]> tokens) {
    int length = body.getBytes(UTF_8).length;
    String contentHeaders =
        length == 0 ? "" : "Content-Type: application/json\r\nContent-Length: " + length + "\r\n";
    byte[] requestPrefix =
        (formatRequestLine(route) + contentHeaders + "Authorization: Bearer ").getBytes(US_ASCII);
    byte[] keyHeaderPrefix = "\r\nIdempotency-Key: key-".getBytes(US_ASCII);
    byte[] requestSuffix = ("\r\n\r\n" + body).getBytes(UTF_8);
    return (requestIndex, out) ->
        out.put(requestPrefix)
            .put(tokens.apply(requestIndex))
            .put(keyHeaderPrefix)
            .put(Integer.toString(requestIndex).getBytes(US_ASCII))
            .put(requestSuffix);
  }

  /** Returns an encoder of identical requests. {@code route} is a method and a path. */
  static RequestEncoder forRequest(String route, Map<String, String> headers, String body) {
    StringBuilder request = new StringBuilder(formatRequestLine(route));
    headers.forEach((name, value) -> request.append(name + ": " + value + "\r\n"));
    request.append("Content-Length: " + body.getBytes(UTF_8).length + "\r\n\r\n" + body);
    byte[] bytes = request.toString().getBytes(UTF_8);
    return (requestIndex, out) -> out.put(bytes);
  }

  private static String formatRequestLine(String route) {
    return route + " HTTP/1.1\r\nHost: 127.0.0.1\r\n";
  }
}
