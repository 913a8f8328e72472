package io.seckill.baseline;

import io.seckill.gateway.auth.ShopperAuthenticator;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestResponse;

/** The two read routes without a store: both return the body of the last {@code PUT}. */
@Path("/api/ceiling")
@PermitAll
public final class NoStoreResource {
  private final ShopperAuthenticator authenticator;
  private volatile byte[] responseBody = {};

  NoStoreResource(ShopperAuthenticator authenticator) {
    this.authenticator = authenticator;
  }

  @PUT
  public void setResponseBody(byte[] json) {
    responseBody = json;
  }

  @GET
  @Path("{saleId}")
  public CompletionStage<RestResponse<byte[]>> getSale(@RestPath String saleId) {
    return CompletableFuture.completedStage(createResponse());
  }

  @GET
  @Path("{saleId}/queue")
  public CompletionStage<RestResponse<byte[]>> getQueuePosition(
      @RestPath String saleId, HttpServerRequest request) {
    return authenticator
        .authenticateRequest(request)
        .map(principal -> createResponse())
        .toCompletionStage();
  }

  private RestResponse<byte[]> createResponse() {
    return RestResponse.ok(responseBody, MediaType.APPLICATION_JSON_TYPE);
  }
}
