package io.seckill.systemtest.api;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seckill.harness.ApiClient;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.SaleClient;
import io.seckill.systemtest.openapi.OpenApiDocument;
import io.seckill.systemtest.openapi.OpenApiDocument.Operation;
import io.seckill.systemtest.support.MockWebhookEndpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Sends each operation's example from the OpenAPI document, and validates the response against it.
 */
final class OpenApiContractIT extends AbstractSharedStackTest {
  /** Run first, since the other operations need what they create. */
  private static final List<String> SETUP_OPERATIONS =
      List.of(
          "putProduct",
          "createSale",
          "saveAddress",
          "addWebhook",
          "addOperator",
          "uploadPicture",
          "signUp",
          "signIn",
          "placeOrder",
          "putCartLine",
          "orderCart");

  /** Run last, since they delete or end it. */
  private static final List<String> TEARDOWN_OPERATIONS =
      List.of(
          "pauseSale",
          "resumeSale",
          "revokeOrder",
          "deleteAddress",
          "signOut",
          "eraseShopper",
          "endSale",
          "cancelSale",
          "streamSale",
          "removeWebhook",
          "revokeOperator");

  /** The operations that cannot succeed on this test's sale. */
  private static final Map<String, String> EXPECTED_REJECTIONS =
      Map.ofEntries(
          entry("replaceSale", "409 already-opened"),
          entry("setQueueRate", "409 conflict"),
          entry("joinQueue", "409 conflict"),
          entry("getQueuePlace", "409 conflict"),
          entry("enterRaffle", "409 conflict"),
          entry("getRaffleEntry", "409 conflict"),
          entry("getDraw", "409 conflict"),
          entry("pretendToPay", "404 not-found"),
          entry("mailResetLink", "409 conflict"),
          entry("resetPassword", "422 invalid"),
          entry("redeliver", "404 not-found"),
          entry("abandonParked", "404 not-found"));

  private final String saleId = OperatorClient.createUniqueId("sale");

  /** Replacements for the example values that must be unique to this test. */
  private final Map<String, String> substitutions = new HashMap<>();

  private final SoftAssertions softly = new SoftAssertions();
  private OpenApiDocument openApi;
  private String cookie = "";

  @BeforeEach
  void readDocument() throws IOException {
    openApi = OpenApiDocument.read();
  }

  @Test
  void servesTheDocumentAsYamlAndJson() throws IOException {
    ApiClient visitor = operator.createAnonymousClient();

    assertThat(visitor.send("GET /q/openapi").text())
        .isEqualTo(Files.readString(OpenApiDocument.FILE));
    assertThat(
            List.of(
                visitor.send("GET /q/openapi?format=json"),
                visitor.send("GET /q/openapi.json"),
                visitor.withHeader("Accept", "application/json").send("GET /q/openapi")))
        .allMatch(response -> response.getJson().equals(openApi.document()));
  }

  @Test
  void everyExampleSucceedsAndEveryResponseMatchesItsSchema() throws Exception {
    Map<String, String> rejections = new TreeMap<>();
    try (MockWebhookEndpoint warehouse = new MockWebhookEndpoint(() -> 204)) {
      substitutions.put("noon-drop", saleId);
      substitutions.put("SHOE-42", OperatorClient.createUniqueId("SKU"));
      substitutions.put("customer-1042", ann.id());
      substitutions.put("Ann Example", OperatorClient.createUniqueId("Ann"));
      substitutions.put("zoe@", OperatorClient.createUniqueId("zoe") + "@");
      substitutions.put("pay_123", OperatorClient.createUniqueId("pay"));
      substitutions.put("2025-11-11T13", "2099-11-11T13");
      substitutions.put("https://shop.example/seckill", warehouse.getUrl());
      for (Operation operation :
          openApi.listOperations().stream()
              .sorted(Comparator.comparing(OpenApiContractIT::getExecutionOrder))
              .toList()) {
        ApiResponse response = exerciseOperation(operation);
        if (!response.isSuccessful()) {
          rejections.put(operation.getId(), response.getOutcome());
        }
      }
    }
    softly.assertThat(rejections).containsExactlyInAnyOrderEntriesOf(EXPECTED_REJECTIONS);
    softly.assertAll();
  }

  private static int getExecutionOrder(Operation operation) {
    int setupIndex = SETUP_OPERATIONS.indexOf(operation.getId());
    return setupIndex >= 0
        ? setupIndex - SETUP_OPERATIONS.size()
        : TEARDOWN_OPERATIONS.indexOf(operation.getId()) + 1;
  }

  private ApiResponse exerciseOperation(Operation operation) throws InterruptedException {
    String scheme =
        operation
            .json()
            .at("/security/0")
            .propertyStream()
            .map(Map.Entry::getKey)
            .findAny()
            .orElse("");
    JsonNode content =
        operation
            .json()
            .at("/requestBody/content")
            .valueStream()
            .findFirst()
            .orElse(ApiResponse.JSON.missingNode());
    JsonNode requestSchema = openApi.resolve(content.path("schema"));
    JsonNode example =
        content.has("example") ? content.get("example") : requestSchema.at("/examples/0");

    if (!scheme.isEmpty()) {
      softly
          .assertThat(sendExample(operation, "", example).getOutcome())
          .as("%s without credentials", operation)
          .isEqualTo("401 unauthorized");
    }
    for (JsonNode field : requestSchema.path("required")) {
      ObjectNode incomplete = example.deepCopy();
      softly
          .assertThat(
              sendExample(operation, scheme, incomplete.without(field.asText())).getOutcome())
          .as("%s without %s", operation, field)
          .isIn("422 invalid", EXPECTED_REJECTIONS.get(operation.getId()));
    }
    ApiResponse response = sendExample(operation, scheme, example);
    recordGeneratedIds(operation, response);
    return response;
  }

  private ApiResponse sendExample(Operation operation, String scheme, JsonNode example) {
    ApiClient client =
        switch (scheme) {
          case "adminToken" -> admin;
          case "shopperToken" -> ann.api();
          case "shopperCookie" -> operator.createAnonymousClient().withHeader("Cookie", cookie);
          default -> operator.createAnonymousClient();
        };
    String route = operation.toString();
    for (JsonNode parameterNode : operation.json().path("parameters")) {
      JsonNode parameter = openApi.resolve(parameterNode);
      String name = parameter.path("name").asText();
      JsonNode parameterExample = parameter.path("example");
      String value =
          parameterExample.isArray() ? parameterExample.get(0).asText() : parameterExample.asText();
      switch (value.isEmpty() ? "" : parameter.path("in").asText()) {
        case "path" -> route = route.replace("{" + name + "}", value);
        case "query" -> route += (route.contains("?") ? "&" : "?") + name + "=" + value;
        case "header" ->
            client =
                client.withHeader(name, name.equals("Idempotency-Key") ? operation.getId() : value);
        default -> {}
      }
    }
    String body = substitute(example.isObject() ? example.toString() : example.asText());
    ApiResponse response =
        scheme.equals("paymentSignature")
            ? paymentProvider.sendNotification(body, Instant.now())
            : client.send(substitute(route), body);
    assertMatchesDocument(operation, response);
    return response;
  }

  private void assertMatchesDocument(Operation operation, ApiResponse response) {
    JsonNode declared = openApi.resolve(operation.json().at("/responses/" + response.status()));
    softly.assertThat(declared.has("description")).as("%s, which is not listed", response).isTrue();
    if (!response.isSuccessful()) {
      softly
          .assertThat(openApi.listErrorCodes(operation))
          .as("%s", response)
          .contains(response.getField("code"));
    }
    if (!response.text().isEmpty()) {
      String type = response.getHeader("content-type").replaceFirst(";.*", "");
      softly.assertThat(declared.path("content").has(type)).as("%s as %s", response, type).isTrue();
      if (type.endsWith("json") && declared.path("content").has(type)) {
        softly
            .assertThat(
                openApi.validate(
                    declared.path("content").path(type).path("schema"), response.getJson()))
            .as("%s", response)
            .isEmpty();
      }
    }
  }

  /** Substitutes an id that the server generated for the one in the response's example. */
  private void recordGeneratedIds(Operation operation, ApiResponse response)
      throws InterruptedException {
    if (response.status() == 201) {
      JsonNode example =
          openApi
              .resolve(operation.json().at("/responses/201/content/application~1json/schema"))
              .at("/examples/0");
      String field = example.has("id") ? "id" : "url";
      if (example.has(field)) {
        substitutions.putIfAbsent(example.get(field).asText(), response.getField(field));
      }
    }
    SaleClient sale = new SaleClient(operator, saleId, List.of());
    switch (operation.getId()) {
      case "createSale" -> sale.awaitState("open");
      case "cancelSale" -> sale.awaitState("settled");
      case "signIn", "changePassword" ->
          cookie =
              response
                  .getHeader("set-cookie")
                  .replaceFirst("(?s).*(seckill_session=[^;]*).*", "$1");
      default -> {}
    }
  }

  private String substitute(String example) {
    return Pattern.compile(
            substitutions.keySet().stream().map(Pattern::quote).collect(Collectors.joining("|")))
        .matcher(example)
        .replaceAll(match -> Matcher.quoteReplacement(substitutions.get(match.group())));
  }
}
