package io.seckill.systemtest.openapi;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seckill.domain.error.ErrorCode;
import io.seckill.runtime.http.Problem;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Expands each {@code x-codes} list into responses, with the status and title of each code. */
final class ErrorResponseWriter {
  private final ObjectNode sharedResponses;
  private final List<ErrorCode> commonCodes;

  /** Adds an example of each code, and the default response, to {@code document}. */
  ErrorResponseWriter(ObjectNode document) {
    commonCodes = parseErrorCodes(document);
    ObjectNode components = document.withObjectProperty("components");
    sharedResponses = components.putObject("responses");
    ObjectNode examples = components.putObject("examples");
    for (ErrorCode code : ErrorCode.values()) {
      examples
          .putObject(code.toText())
          .put("summary", Problem.getHttpStatus(code) + " " + code.toText())
          .putObject("value")
          .put("code", code.toText())
          .put("status", Problem.getHttpStatus(code))
          .put("title", code.getTitle());
    }
    ObjectNode defaultResponse = createResponse(commonCodes);
    defaultResponse
        .withObject("/headers/Retry-After")
        .put("description", "With 429 and 503, the seconds to wait.")
        .putObject("schema")
        .put("type", "integer");
    sharedResponses.set("any", defaultResponse);
  }

  static List<ErrorCode> parseErrorCodes(JsonNode node) {
    return node.path("x-codes")
        .valueStream()
        .map(text -> ErrorCode.valueOf(text.asText().toUpperCase(Locale.ROOT).replace('-', '_')))
        .sorted()
        .toList();
  }

  void addTo(ObjectNode operation) {
    ObjectNode responses = operation.withObjectProperty("responses");
    responses.remove(
        responses
            .propertyStream()
            .map(Map.Entry::getKey)
            .filter(status -> !status.matches("[23].."))
            .toList());
    parseErrorCodes(operation).stream()
        .collect(groupingBy(Problem::getHttpStatus, TreeMap::new, toList()))
        .forEach(
            (status, operationCodes) -> {
              // An explicit status overrides the default response, so it lists the common codes
              // too.
              List<ErrorCode> codes =
                  Stream.concat(
                          operationCodes.stream(),
                          commonCodes.stream()
                              .filter(code -> Problem.getHttpStatus(code) == status))
                      .toList();
              String name = codes.stream().map(ErrorCode::toText).collect(joining("."));
              sharedResponses.set(name, createResponse(codes));
              responses.putObject(status.toString()).put("$ref", "#/components/responses/" + name);
            });
    responses.putObject("default").put("$ref", "#/components/responses/any");
  }

  private ObjectNode createResponse(List<ErrorCode> codes) {
    ObjectNode response = JsonNodeFactory.instance.objectNode();
    response.put(
        "description",
        codes.stream()
            .map(code -> "- `" + code.toText() + "`: " + code.getTitle())
            .collect(joining("\n")));
    ObjectNode content = response.putObject("content").putObject(Problem.MEDIA_TYPE);
    content.putObject("schema").put("$ref", "#/components/schemas/Problem");
    for (ErrorCode code : codes) {
      content
          .withObjectProperty("examples")
          .putObject(code.toText())
          .put("$ref", "#/components/examples/" + code.toText());
    }
    return response;
  }
}
