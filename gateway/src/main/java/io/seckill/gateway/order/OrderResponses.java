package io.seckill.gateway.order;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.json.Json;
import io.seckill.gateway.sale.SaleHandle;
import io.seckill.runtime.http.ProblemExceptionMapper;
import jakarta.ws.rs.core.MediaType;
import org.jboss.resteasy.reactive.RestResponse;

/** Builds responses with a serialised body, for the routes that can create an order. */
public final class OrderResponses {
  private OrderResponses() {}

  /**
   * {@code result} must be an order or a rejection. A rejection is rendered without an exception,
   * since most responses to Buy are rejections.
   */
  public static RestResponse<byte[]> fromResult(int status, SaleHandle sale, CommandResult result) {
    return result instanceof CommandResult.Rejected rejected
        ? ProblemExceptionMapper.toResponse(rejected.rejection())
        : ofJson(status, sale.toOrderView(((CommandResult.OrderResult) result).order()));
  }

  public static RestResponse<byte[]> ofJson(int status, Object body) {
    return RestResponse.ResponseBuilder.<byte[]>create(status)
        .entity(Json.toBytes(body))
        .type(MediaType.APPLICATION_JSON_TYPE)
        .build();
  }
}
