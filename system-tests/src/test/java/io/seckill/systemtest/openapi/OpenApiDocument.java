package io.seckill.systemtest.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.fasterxml.jackson.dataformat.yaml.util.StringQuotingChecker;
import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import io.seckill.harness.ProjectPaths;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The OpenAPI document. */
public record OpenApiDocument(ObjectNode document) {
  public record Operation(String method, String path, ObjectNode json) {
    public String getId() {
      return json.path("operationId").asText();
    }

    @Override
    public String toString() {
      return method.toUpperCase(Locale.ROOT) + " " + path;
    }
  }

  /** Other YAML parsers would read an unquoted date or number as a non-string. */
  private static final class NumberQuotingChecker extends StringQuotingChecker.Default {
    private static final long serialVersionUID = 1;

    @Override
    public boolean needToQuoteValue(String value) {
      return value.matches("(?s)[\\d+.].*") || super.needToQuoteValue(value);
    }
  }

  public static final Path FILE =
      ProjectPaths.ROOT.resolve("gateway/src/main/resources/META-INF/openapi.yaml");

  private static final YAMLMapper YAML =
      new YAMLMapper(
          YAMLFactory.builder()
              .stringQuotingChecker(new NumberQuotingChecker())
              .enable(YAMLGenerator.Feature.MINIMIZE_QUOTES)
              .enable(YAMLGenerator.Feature.INDENT_ARRAYS_WITH_INDICATOR)
              .disable(YAMLGenerator.Feature.SPLIT_LINES)
              .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
              .build());

  public static OpenApiDocument read() throws IOException {
    return new OpenApiDocument((ObjectNode) YAML.readTree(FILE.toFile()));
  }

  static OpenApiDocument readDescriptions() throws IOException {
    return new OpenApiDocument(
        (ObjectNode)
            YAML.readTree(
                ProjectPaths.ROOT.resolve("gateway/src/main/openapi/descriptions.yaml").toFile()));
  }

  String toYaml() throws IOException {
    return YAML.writeValueAsString(document);
  }

  public List<Operation> listOperations() {
    return document
        .path("paths")
        .propertyStream()
        .flatMap(
            path ->
                path.getValue()
                    .propertyStream()
                    .map(
                        method ->
                            new Operation(
                                method.getKey(), path.getKey(), (ObjectNode) method.getValue())))
        .toList();
  }

  /** Returns the target of a {@code $ref}, or else {@code node} itself. */
  public JsonNode resolve(JsonNode node) {
    return node.has("$ref") ? document.requiredAt(node.get("$ref").asText().substring(1)) : node;
  }

  /** Returns the error codes that {@code operation} may respond with. */
  public List<String> listErrorCodes(Operation operation) {
    return Stream.of(document, operation.json())
        .flatMap(node -> node.path("x-codes").valueStream())
        .map(JsonNode::asText)
        .toList();
  }

  /** Returns the schema violations of {@code value}. An undeclared property is one too. */
  public List<String> validate(JsonNode schema, JsonNode value) {
    ObjectNode rootSchema = schema.deepCopy();
    ObjectNode definitions = document.at("/components/schemas").deepCopy();
    definitions.forEach(definition -> ((ObjectNode) definition).put("additionalProperties", false));
    rootSchema.set("$defs", definitions);
    return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
        .getSchema(
            rootSchema.toString().replace("#/components/schemas/", "#/$defs/"), InputFormat.JSON)
        .validate(value)
        .stream()
        .map(ValidationMessage::getMessage)
        .toList();
  }
}
