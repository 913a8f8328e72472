package io.seckill.runtime.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.json.Json;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Failover between instances that are down or unresponsive. */
class ServiceClientTest {
  private final Vertx vertx = Vertx.vertx();
  private final AtomicInteger servedCount = new AtomicInteger();

  @AfterEach
  void closeVertx() {
    Futures.await(vertx.close());
  }

  @Test
  void failsOverWhenAnInstanceClosesTheConnection() {
    ServiceClient service =
        createClient(
            startInstance(request -> request.connection().close()),
            startInstance(this::handleRequest));
    assertThat(callService(service)).isEqualTo(1);
  }

  @Test
  void doesNotRetryATimeoutButAvoidsTheInstanceAfterwards() {
    ServiceClient service =
        createClient(startInstance(request -> {}), startInstance(this::handleRequest));
    assertThatThrownBy(() -> callService(service))
        .isInstanceOfSatisfying(
            RejectionException.class,
            exception ->
                assertThat(exception.getRejection().code()).isEqualTo(ErrorCode.UNAVAILABLE));
    assertThat(servedCount).hasValue(0);
    assertThat(callService(service)).isEqualTo(1);
  }

  @Test
  void propagatesARejectionUnchanged() {
    ServiceClient service =
        createClient(
            startInstance(
                request ->
                    request
                        .response()
                        .setStatusCode(409)
                        .end(Json.toText(ErrorCode.ENDED.toRejection()))),
            startInstance(this::handleRequest));
    assertThatThrownBy(() -> callService(service))
        .isInstanceOfSatisfying(
            RejectionException.class,
            exception ->
                assertThat(exception.getRejection()).isEqualTo(ErrorCode.ENDED.toRejection()));
  }

  @Test
  void mapsARejectedServiceSecretToUnavailable() {
    ServiceClient service =
        createClient(startInstance(request -> request.response().setStatusCode(401).end()));
    assertThatThrownBy(() -> callService(service))
        .isInstanceOfSatisfying(
            RejectionException.class,
            exception ->
                assertThat(exception.getRejection().code()).isEqualTo(ErrorCode.UNAVAILABLE));
  }

  @Test
  void fallsBackToTheOldSecretDuringRotation() {
    ServiceClient service =
        createClient(
            startInstance(
                request -> {
                  if (request.getHeader("Authorization").equals("Bearer old")) {
                    handleRequest(request);
                  } else {
                    request.response().setStatusCode(401).end();
                  }
                }));
    assertThat(callService(service)).isEqualTo(1);
  }

  @Test
  void closesTheConnectionOnTimeout() {
    Promise<Void> connectionClosed = Promise.promise();
    ServiceClient service =
        createClient(
            startInstance(request -> request.response().closeHandler(connectionClosed::complete)));
    assertThatThrownBy(() -> callService(service)).isInstanceOf(RejectionException.class);
    assertThat(connectionClosed.future().toCompletionStage())
        .succeedsWithin(Duration.ofSeconds(30));
  }

  private void handleRequest(HttpServerRequest request) {
    request.response().end(String.valueOf(servedCount.incrementAndGet()));
  }

  private String startInstance(Handler<HttpServerRequest> handler) {
    return "127.0.0.1:"
        + Futures.await(vertx.createHttpServer().requestHandler(handler).listen(0, "127.0.0.1"))
            .actualPort();
  }

  private ServiceClient createClient(String... addresses) {
    return new ServiceClient(
        vertx, "service", () -> Future.succeededFuture(List.of(addresses)), List.of("new", "old"));
  }

  /** The empty affinity key selects the first instance. */
  private static int callService(ServiceClient service) {
    return Futures.await(
        service.sendRequest("", HttpMethod.POST, "/", null, Integer.class, Duration.ofSeconds(2)));
  }
}
