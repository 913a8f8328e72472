package io.seckill.baseline;

import io.seckill.domain.json.Json;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;

/** Forwards each order over keep-alive connections to a second process, which runs the script. */
final class GatewayHopBaseline implements BaselineDesign {
  private final LuaPerOrderBaseline lua;
  private final HttpClient serviceClient;

  GatewayHopBaseline(Vertx vertx, int servicePort, LuaPerOrderBaseline lua) {
    this.lua = lua;
    this.serviceClient =
        vertx.createHttpClient(
            new HttpClientOptions().setDefaultHost("127.0.0.1").setDefaultPort(servicePort),
            new PoolOptions().setHttp1MaxSize(256));
  }

  @Override
  public Future<?> openSale(String saleId, long unitCount) {
    return lua.openSale(saleId, unitCount);
  }

  @Override
  public Future<Long> placeOrder(BaselineOrderRequest orderRequest) {
    return serviceClient
        .request(HttpMethod.POST, "/baseline/purchases")
        .compose(
            request ->
                request
                    .send(Buffer.buffer(Json.toBytes(orderRequest)))
                    .compose(HttpClientResponse::body))
        .map(number -> Long.valueOf(number.toString()));
  }
}
