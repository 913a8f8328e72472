package io.seckill.runtime;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.Matchers.equalTo;

import io.quarkus.scheduler.Scheduled;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.json.Json;
import io.seckill.domain.sale.Head;
import io.seckill.runtime.client.ServiceClientFactory;
import io.seckill.runtime.concurrent.Futures;
import io.seckill.runtime.http.Page;
import io.seckill.runtime.http.Problem;
import io.seckill.runtime.validation.JsonRequest;
import io.seckill.runtime.validation.Text;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.hibernate.validator.constraints.Range;
import org.jboss.resteasy.reactive.RestPath;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the components of this library that need a running Quarkus application. */
@QuarkusTest
class RuntimeIntegrationTest {
  @JsonRequest
  public record SampleRequest(
      @NotNull @Text(maxLength = 3) String name,
      @Text(Text.Format.CURRENCY) String currency,
      @NotNull @Size(min = 1, max = 2) List<@NotNull @Valid SampleLine> lines) {}

  public record SampleLine(
      @NotNull @Text(Text.Format.ID) String sku, @NotNull @Range(min = 1, max = 9) Long quantity) {}

  @Path("/sample")
  public static class SampleResource {
    @POST
    @RunOnVirtualThread
    public SampleRequest echoRequest(@Valid SampleRequest request) {
      return request;
    }
  }

  @Path("/remote")
  public interface RemoteApi {
    @GET
    @Path("/{id}")
    Page<Head> listHeads(@RestPath String id);
  }

  @Singleton
  static class SampleJob {
    static volatile boolean failing;

    @Scheduled(
        identity = "sample-job",
        every = "1s",
        concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    @RunOnVirtualThread
    void runJob() {
      if (failing) {
        throw new StackOverflowError("injected");
      }
    }
  }

  private static final String PAGE_JSON =
      "{\"items\": [{\"epoch\": 1, \"sequence\": 2, \"commit\": \"c\"}]}";

  @Inject Vertx vertx;
  @Inject ServiceClientFactory clientFactory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {}                                                           | name is required
      {"name": "long", "currency": "?"}                            | name must be at most 3 characters
      {"name": "a", "currency": "?"}                               | currency must be an ISO 4217 code, such as EUR
      {"name": "a", "lines": []}                                   | lines must have from 1 to 2 entries
      {"name": "a", "lines": [null]}                               | lines[0] is required
      {"name": "a", "lines": [{"sku": "A", "quantity": 0}, {}]}    | lines[0].quantity must be from 1 to 9
      {"name": "a", "lines": [{"sku": "${1+1}", "quantity": 0}]}   | lines[0].sku must be 1 to 64 letters, digits, '.', '_' or '-'
      {"name": "a", "colour": 1}                                   | colour is not a known field
      """)
  void rejectsTheFirstInvalidField(String body, String expectedDetail) {
    postSample("application/json", body)
        .statusCode(422)
        .contentType(Problem.MEDIA_TYPE)
        .body("detail", equalTo(expectedDetail));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "null", "[]", "{"})
  void rejectsABodyThatIsNotAJsonObject(String body) {
    postSample("application/json", body).statusCode(400).body("code", equalTo("malformed"));
  }

  @Test
  void rejectsAMissingBody() throws Exception {
    try (var client = java.net.http.HttpClient.newHttpClient()) {
      var request =
          HttpRequest.newBuilder(
                  URI.create("http://127.0.0.1:" + io.restassured.RestAssured.port + "/sample"))
              .POST(HttpRequest.BodyPublishers.noBody())
              .build();
      assertThat(client.send(request, HttpResponse.BodyHandlers.ofString()).body())
          .contains("\"malformed\"");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"application/json", "text/plain", "application/x-www-form-urlencoded"})
  void acceptsJsonWithAnyContentType(String contentType) {
    postSample(contentType, "{\"name\": \"a\", \"lines\": [{\"sku\": \"A\", \"quantity\": 1}]}")
        .statusCode(200)
        .body("lines[0].sku", equalTo("A"));
  }

  @Test
  void aScheduledJobSurvivesAnErrorAndFailsOnlyItsOwnHealthGroup() {
    String groupPath = "/q/health/group/background-tasks";
    SampleJob.failing = true;
    await()
        .untilAsserted(
            () ->
                given()
                    .get(groupPath)
                    .then()
                    .statusCode(503)
                    .body("checks[0].data.sample-job", equalTo("failing")));
    given().get("/q/health").then().statusCode(200);

    SampleJob.failing = false;
    await().untilAsserted(() -> given().get(groupPath).then().statusCode(200));
  }

  @Test
  void aRestClientFailsOverAndFallsBackToTheOldSecret() {
    RemoteApi client =
        createRestClient(
            "failover",
            request -> request.connection().close(),
            request ->
                request
                    .response()
                    .setStatusCode(
                        request.getHeader("Authorization").equals("Bearer old") ? 200 : 401)
                    .putHeader("Content-Type", "application/json")
                    .end(PAGE_JSON));

    // Consecutive affinity keys start at different instances.
    assertThat(List.of("a", "b"))
        .allSatisfy(
            id -> assertThat(client.listHeads(id).items()).containsExactly(new Head(1, 2, "c")));
  }

  @Test
  void aRestClientPropagatesARejectionAndEncodesPathParameters() {
    RemoteApi client =
        createRestClient(
            "rejecting",
            request ->
                request
                    .response()
                    .setStatusCode(404)
                    .putHeader("Content-Type", Problem.MEDIA_TYPE)
                    .end(Json.toText(ErrorCode.NOT_FOUND.withDetail(request.path()))));

    assertThatThrownBy(() -> client.listHeads("a%40b/c"))
        .isInstanceOf(RejectionException.class)
        .hasMessage("/remote/a%2540b%2Fc");
  }

  @Test
  void aRestClientDoesNotRetryATimeout() {
    AtomicInteger requestCount = new AtomicInteger();
    RemoteApi client = createRestClient("unresponsive", request -> requestCount.incrementAndGet());

    assertThatThrownBy(() -> client.listHeads("a"))
        .isInstanceOfSatisfying(
            RejectionException.class,
            e -> assertThat(e.getRejection().code()).isEqualTo(ErrorCode.UNAVAILABLE));
    assertThat(requestCount).hasValue(1);
  }

  private static ValidatableResponse postSample(String contentType, String body) {
    return given().contentType(contentType).body(body).post("/sample").then();
  }

  @SafeVarargs
  private RemoteApi createRestClient(String serviceName, Handler<HttpServerRequest>... instances) {
    List<String> addresses = new ArrayList<>();
    for (Handler<HttpServerRequest> instance : instances) {
      addresses.add(
          "127.0.0.1:"
              + Futures.await(
                      vertx.createHttpServer().requestHandler(instance).listen(0, "127.0.0.1"))
                  .actualPort());
    }
    System.setProperty("seckill." + serviceName, String.join(",", addresses));
    return clientFactory.createRestClient(serviceName, RemoteApi.class, Duration.ofSeconds(3));
  }
}
