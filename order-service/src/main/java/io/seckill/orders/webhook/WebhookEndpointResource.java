package io.seckill.orders.webhook;

import io.seckill.runtime.http.Page;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.validation.Valid;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

@Path("/api/admin/webhooks")
@RunOnVirtualThread
public class WebhookEndpointResource {
  /** {@code secret} is present only in the response that creates the endpoint. */
  @Schema(name = "EndpointView")
  public record WebhookEndpointView(
      String id,
      String url,
      @Nullable List<String> events,
      Instant createdAt,
      @Nullable String secret) {
    static WebhookEndpointView of(WebhookEndpointEntity endpoint) {
      return of(endpoint, null);
    }

    static WebhookEndpointView of(WebhookEndpointEntity endpoint, @Nullable String secret) {
      return new WebhookEndpointView(
          endpoint.id,
          endpoint.url,
          endpoint.eventTypes.isEmpty() ? null : endpoint.eventTypes,
          endpoint.createdAt,
          secret);
    }
  }

  private final WebhookEndpointService endpoints;

  WebhookEndpointResource(WebhookEndpointService endpoints) {
    this.endpoints = endpoints;
  }

  @POST
  public RestResponse<WebhookEndpointView> createEndpoint(@Valid WebhookEndpointRequest request) {
    WebhookEndpointEntity endpoint = endpoints.createEndpoint(request);
    return RestResponse.status(
        RestResponse.Status.CREATED, WebhookEndpointView.of(endpoint, endpoint.secret));
  }

  @GET
  public Page<WebhookEndpointView> listEndpoints() {
    return new Page<>(endpoints.listEndpoints(), null).map(WebhookEndpointView::of);
  }

  @GET
  @Path("{id}")
  public WebhookEndpointView getEndpoint(@RestPath("id") String endpointId) {
    return WebhookEndpointView.of(endpoints.getEndpoint(endpointId));
  }

  /** Pending deliveries are sent to the new URL. */
  @PUT
  @Path("{id}")
  public WebhookEndpointView updateEndpoint(
      @RestPath("id") String endpointId, @Valid WebhookEndpointRequest request) {
    return WebhookEndpointView.of(endpoints.updateEndpoint(endpointId, request));
  }

  @DELETE
  @Path("{id}")
  public void deleteEndpoint(@RestPath("id") String endpointId) {
    endpoints.deleteEndpoint(endpointId);
  }
}
