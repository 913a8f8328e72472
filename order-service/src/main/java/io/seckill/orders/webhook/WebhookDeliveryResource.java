package io.seckill.orders.webhook;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Validation;
import io.seckill.domain.json.Json;
import io.seckill.orders.jdbc.SqlColumns;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.repository.NumericCursor;
import io.seckill.runtime.http.Page;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** An endpoint's delivery log, and redelivery. */
@Path("/api/admin/webhooks/{endpoint}/deliveries")
@RunOnVirtualThread
public final class WebhookDeliveryResource {
  /** {@code subject} is the id of the order or the sale. */
  @Schema(name = "DeliveryView")
  public record WebhookDeliveryView(
      String id,
      String type,
      String subject,
      @JsonProperty("at") Instant occurredAt,
      String state,
      @Nullable Instant nextAttemptAt,
      List<WebhookAttempt> attempts) {
    static WebhookDeliveryView of(WebhookDeliveryEntity delivery) {
      return new WebhookDeliveryView(
          WebhookDelivery.formatMessageId(delivery.endpointId, delivery.number),
          delivery.type,
          delivery.subjectId,
          delivery.occurredAt,
          delivery.state,
          delivery.nextAttemptAt,
          List.of(SqlColumns.parseJson(delivery.attemptsJson, WebhookAttempt[].class)));
    }
  }

  @Schema(name = "DeliveryQueued")
  public record RedeliveryResult(@JsonProperty("queued") int queuedCount) {}

  private static final List<String> STATES = List.of("pending", "delivered", "failed");

  private final Transactions transactions;
  private final WebhookEndpointService endpoints;
  private final WebhookDeliveryRepository deliveries;

  WebhookDeliveryResource(
      Transactions transactions,
      WebhookEndpointService endpoints,
      WebhookDeliveryRepository deliveries) {
    this.transactions = transactions;
    this.endpoints = endpoints;
    this.deliveries = deliveries;
  }

  /** Lists newest first. */
  @GET
  public Page<WebhookDeliveryView> listDeliveries(
      @RestPath("endpoint") String endpointId,
      @RestQuery @Nullable String state,
      @RestQuery @Nullable String cursor,
      @RestQuery @Nullable String limit) {
    endpoints.getEndpoint(endpointId);
    Validation.require(
        state == null || STATES.contains(state), "state", "must be one of " + Json.toText(STATES));
    int pageSize = Page.parseLimit(limit);
    long beforeNumber = NumericCursor.parse(cursor, Long.MAX_VALUE);
    return Page.of(
            transactions.call(
                () ->
                    deliveries.findDeliveriesBefore(
                        endpointId,
                        state == null ? STATES : List.of(state),
                        beforeNumber,
                        pageSize + 1)),
            pageSize,
            delivery -> Long.toString(delivery.number))
        .map(WebhookDeliveryView::of);
  }

  @POST
  @Path("{id}/redeliver")
  public RestResponse<RedeliveryResult> redeliverMessage(
      @RestPath("endpoint") String endpointId, @RestPath("id") String messageId) {
    endpoints.getEndpoint(endpointId);
    long number = WebhookDelivery.parseNumber(messageId, endpointId);
    if (!transactions.call(() -> deliveries.requeueDelivery(endpointId, number))) {
      throw ErrorCode.NOT_FOUND.withDetail("No such delivery: " + messageId).toException();
    }
    return RestResponse.accepted(new RedeliveryResult(1));
  }

  /**
   * Retries every undelivered message that has failed at least once, for use after a receiver's
   * outage.
   */
  @POST
  @Path("redeliver")
  public RestResponse<RedeliveryResult> redeliverFailedMessages(
      @RestPath("endpoint") String endpointId) {
    endpoints.getEndpoint(endpointId);
    return RestResponse.accepted(
        new RedeliveryResult(
            transactions.call(() -> deliveries.requeueFailedDeliveries(endpointId))));
  }
}
