package io.seckill.inventory.operator;

import static java.util.Objects.requireNonNullElse;

import io.seckill.runtime.http.Page;
import io.seckill.runtime.validation.JsonRequest;
import io.seckill.runtime.validation.Text;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Named operators. The gateway allows only the admin token to create or revoke one. */
@Path("/api/admin/operators")
@RunOnVirtualThread
public class OperatorResource {
  @JsonRequest
  @Schema(name = "OperatorForm")
  public record OperatorRequest(@NotNull @Text(maxLength = 100) String name) {}

  /** {@code key} is present only in the response that creates the operator. */
  @Schema(name = "OperatorView")
  public record OperatorView(
      String id,
      String name,
      Instant createdAt,
      @Nullable Instant revokedAt,
      @Nullable String key) {
    static OperatorView of(OperatorEntity operator, @Nullable String accessKey) {
      return new OperatorView(
          operator.id, operator.name, operator.createdAt, operator.revokedAt, accessKey);
    }
  }

  private final OperatorService operatorService;

  OperatorResource(OperatorService operatorService) {
    this.operatorService = operatorService;
  }

  @POST
  public RestResponse<OperatorView> createOperator(@Valid OperatorRequest request) {
    OperatorService.CreatedOperator created =
        operatorService.createOperator(request.name().strip());
    return RestResponse.ResponseBuilder.<OperatorView>create(201)
        .entity(OperatorView.of(created.operator(), created.accessKey()))
        .header("Location", "/api/admin/operators/" + created.operator().id)
        .build();
  }

  @GET
  public Page<OperatorView> listOperators(
      @RestQuery @Text(Text.Format.ID) @Nullable String cursor, @RestQuery @Nullable String limit) {
    return operatorService
        .listOperators(requireNonNullElse(cursor, ""), Page.parseLimit(limit))
        .map(operator -> OperatorView.of(operator, null));
  }

  /** Once this responds, every gateway rejects the operator's key and sessions. */
  @DELETE
  @Path("{id}")
  public void revokeOperator(@RestPath("id") String operatorId) {
    operatorService.revokeOperator(operatorId);
  }
}
