package io.seckill.loadgen;

import static io.seckill.loadgen.StubHttpServer.INDEXED_REQUESTS;
import static io.seckill.loadgen.StubHttpServer.writeResponse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.loadgen.LoadController.Action;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class LoadGeneratorTest {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);
  private static final RetryPolicy THREE_ATTEMPTS =
      new RetryPolicy(TIMEOUT, Duration.ofMillis(1), 3);
  private static final StubHttpServer.Handler RESPOND_OK =
      (requestIndex, socket) -> writeResponse(socket, 200, "{}");

  @Test
  void sendsEachRequestOnceAndCollectsOrderIds() throws IOException {
    try (var server =
        new StubHttpServer(
            (index, socket) ->
                writeResponse(
                    socket, index % 2 == 0 ? 201 : 409, "{\"id\":\"ord_" + index + "\"}"))) {
      LoadResult result = createPlan(server, 6).run();
      assertThat(server.getRequestIndexes()).containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5);
      assertThat(result.requireStatuses(201, 409).getOrderIds())
          .containsExactlyInAnyOrder("ord_0", "ord_2", "ord_4");
      assertThatThrownBy(() -> result.requireStatuses(201)).hasMessageContaining("3 of 409");
    }
  }

  @Test
  void passesABodyLargerThanTheReadBufferToTheListener() throws IOException {
    String largeBody = "é".repeat(40_000);
    List<String> bodies = new ArrayList<>();
    try (var server =
        new StubHttpServer((index, socket) -> writeResponse(socket, 200, largeBody))) {
      createPlan(server, 3)
          .withListener((index, status, body, latencyNanos) -> bodies.add(body))
          .run();
    }
    assertThat(bodies).containsExactly(largeBody, largeBody, largeBody);
  }

  @Test
  void schedulesAnOpenLoopByRateUntilMaxDuration() throws IOException {
    try (var server = new StubHttpServer(RESPOND_OK)) {
      LoadResult result =
          new LoadPlan(server.getPort(), INDEXED_REQUESTS, 1000, Duration.ofMillis(95))
              .withConnectionCount(2)
              .withRate(100)
              .run();
      assertThat(result.getResponseCount()).isEqualTo(10);
      assertThat(Duration.ofNanos(result.getElapsedNanos()))
          .isGreaterThanOrEqualTo(Duration.ofMillis(89));
    }
  }

  @Test
  void abortsOnAClosedConnectionWithoutARetryPolicy() throws IOException {
    try (var server = new StubHttpServer((index, socket) -> socket.close())) {
      assertThatThrownBy(createPlan(server, 1)::run).isInstanceOf(IOException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {429, 503})
  void retriesUpToMaxAttemptsAndKeepsTheLastStatus(int status) throws IOException {
    try (var server = new StubHttpServer((index, socket) -> writeResponse(socket, status, "{}"))) {
      LoadResult result =
          createPlan(server, 1).withRetryPolicy(THREE_ATTEMPTS).run().requireStatuses(status);
      assertThat(server.getRequestIndexes()).containsExactly(0, 0, 0);
      assertThat(result.getResponseCount()).isOne();
      assertThat(result.getRetryCount()).isEqualTo(2);
    }
  }

  @Test
  void doesNotRetryAFinalRejection() throws IOException {
    try (var server = new StubHttpServer((index, socket) -> writeResponse(socket, 409, "{}"))) {
      assertThat(createPlan(server, 5).withRetryPolicy(THREE_ATTEMPTS).run().getRetryCount())
          .isZero();
    }
  }

  @Test
  void alternatesServersAndRetriesAtTheNextAfterADisconnect() throws IOException {
    try (var failing = new StubHttpServer((index, socket) -> socket.close());
        var healthy = new StubHttpServer(RESPOND_OK)) {
      createPlan(failing, 4)
          .withPorts(List.of(failing.getPort(), healthy.getPort()))
          .withRetryPolicy(THREE_ATTEMPTS)
          .run()
          .requireStatuses(200);
      assertThat(failing.getRequestIndexes()).containsExactlyInAnyOrder(0, 2);
      assertThat(healthy.getRequestIndexes()).containsExactlyInAnyOrder(0, 1, 2, 3);
    }
  }

  @Test
  void reportsNoResponseAfterTheLastAttemptTimesOut() throws IOException {
    List<String> responses = new ArrayList<>();
    try (var server = new StubHttpServer((index, socket) -> socket.getOutputStream().write('H'))) {
      LoadResult result =
          createPlan(server, 1)
              .withRetryPolicy(new RetryPolicy(Duration.ofMillis(20), Duration.ZERO, 2))
              .withListener(
                  (index, status, body, latencyNanos) -> responses.add(status + ":" + body))
              .run();
      assertThat(result.getRetryCount()).isOne();
    }
    assertThat(responses).containsExactly(LoadResult.NO_RESPONSE + ":");
  }

  @Test
  void waitsAndStopsAsTheControllerDecides() throws IOException {
    var actions =
        List.of(Action.SEND, Action.WAIT, Action.WAIT, Action.SEND, Action.STOP).iterator();
    try (var server = new StubHttpServer(RESPOND_OK)) {
      createPlan(server, 100).withController(index -> actions.next()).run();
      assertThat(server.getRequestIndexes()).containsExactlyInAnyOrder(0, 1);
    }
  }

  @Test
  void abortsWhenTheListenerThrows() throws IOException {
    try (var server = new StubHttpServer(RESPOND_OK)) {
      LoadPlan plan =
          createPlan(server, 1)
              .withRetryPolicy(THREE_ATTEMPTS)
              .withListener(
                  (index, status, body, latencyNanos) -> {
                    throw new IOException("invalid body");
                  });
      assertThatThrownBy(plan::run).hasMessage("invalid body");
    }
  }

  @Test
  void abortsOnInterrupt() throws IOException {
    try (var server = new StubHttpServer(RESPOND_OK)) {
      LoadPlan plan =
          createPlan(server, 1)
              .withController(
                  index -> {
                    Thread.currentThread().interrupt();
                    return Action.WAIT;
                  });
      assertThatThrownBy(plan::run).isInstanceOf(InterruptedIOException.class);
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  private static LoadPlan createPlan(StubHttpServer server, int requestCount) {
    return new LoadPlan(server.getPort(), INDEXED_REQUESTS, requestCount, TIMEOUT)
        .withConnectionCount(2);
  }
}
