package io.seckill.gateway.web;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** A file that is compressed once and served from memory. Immutable. */
final class StaticAsset {
  /** For a URL that changes whenever its content does. */
  static final String IMMUTABLE_CACHE_CONTROL = "public, max-age=31536000, immutable";

  private final String mediaType;
  private final Buffer uncompressed;
  private final @Nullable Buffer compressed;

  StaticAsset(String mediaType, byte[] content) {
    boolean isText = !mediaType.startsWith("image/") || mediaType.endsWith("+xml");
    this.mediaType = mediaType.startsWith("text/") ? mediaType + "; charset=utf-8" : mediaType;
    this.uncompressed = Buffer.buffer(content);
    this.compressed = isText ? compressWithGzip(content) : null;
  }

  int getSizeBytes() {
    return uncompressed.length();
  }

  void sendResponse(RoutingContext context, String cacheControl) {
    String acceptEncoding = context.request().getHeader(HttpHeaders.ACCEPT_ENCODING);
    HttpServerResponse response =
        context
            .response()
            .putHeader(HttpHeaders.CONTENT_TYPE, mediaType)
            .putHeader(HttpHeaders.CACHE_CONTROL, cacheControl)
            .putHeader(HttpHeaders.VARY, HttpHeaders.ACCEPT_ENCODING)
            .putHeader("X-Content-Type-Options", "nosniff");
    if (compressed != null && acceptEncoding != null && acceptEncoding.contains("gzip")) {
      response.putHeader(HttpHeaders.CONTENT_ENCODING, "gzip").end(compressed);
    } else {
      response.end(uncompressed);
    }
  }

  private static Buffer compressWithGzip(byte[] content) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    try (OutputStream gzipStream = new GZIPOutputStream(output)) {
      gzipStream.write(content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Buffer.buffer(output.toByteArray());
  }
}
