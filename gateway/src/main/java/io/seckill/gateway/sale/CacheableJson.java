package io.seckill.gateway.sale;

import io.seckill.domain.crypto.Sha256;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.core.MediaType;
import org.jboss.resteasy.reactive.RestResponse;

/** A JSON response body that is the same for all clients, so a CDN may cache it for a second. */
@SuppressWarnings("ArrayRecordComponent") // Never modified, and compared by identity.
public record CacheableJson(byte[] json, String etag) {
  private static final String CACHE_CONTROL = "public, max-age=0, s-maxage=1";

  /** The ETag is a digest of {@code json}, so all gateways compute the same one. */
  public static CacheableJson of(byte[] json) {
    return new CacheableJson(json, '"' + Sha256.digestToHex(json).substring(0, 24) + '"');
  }

  /**
   * Returns 200, or 304 if {@code If-None-Match} has the ETag, which a proxy may have made weak.
   */
  public RestResponse<byte[]> toResponse(HttpServerRequest request) {
    String ifNoneMatch = request.getHeader("If-None-Match");
    boolean isNotModified =
        ifNoneMatch != null && (ifNoneMatch.contains(etag) || ifNoneMatch.equals("*"));
    request.response().putHeader("Cache-Control", CACHE_CONTROL).putHeader("ETag", etag);
    return isNotModified
        ? RestResponse.notModified()
        : RestResponse.ok(json, MediaType.APPLICATION_JSON_TYPE);
  }
}
