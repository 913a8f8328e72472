package io.seckill.systemtest.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Merges the scanned paths and schemas into the written descriptions. A description of a route,
 * parameter, schema or property that the code does not have is an error.
 */
final class OpenApiMerger {
  private final OpenApiDocument result;
  private final JsonNode scanned;

  private OpenApiMerger(OpenApiDocument descriptions, JsonNode scanned) {
    this.result = new OpenApiDocument(descriptions.document().deepCopy());
    this.scanned = scanned.deepCopy();
  }

  static OpenApiDocument merge(OpenApiDocument descriptions, JsonNode scanned) {
    var merger = new OpenApiMerger(descriptions, scanned);
    merger.mergeOperations();
    var errorResponses = new ErrorResponseWriter(merger.result.document());
    merger.result.listOperations().forEach(operation -> errorResponses.addTo(operation.json()));
    merger.mergeSchemas();
    return merger.result;
  }

  /** {@code x-declared-path} gives the path of a resource method that serves several operations. */
  private void mergeOperations() {
    ObjectNode paths = result.document().withObjectProperty("paths");
    Set<JsonNode> mergedDeclarations = Collections.newSetFromMap(new IdentityHashMap<>());
    for (OpenApiDocument.Operation operation : result.listOperations()) {
      if (!operation.json().path("x-plain-route").asBoolean()) {
        String path = operation.json().path("x-declared-path").asText(operation.path());
        operation.json().remove("x-declared-path");
        JsonNode declared = scanned.get("paths").path(path).path(operation.method());
        requireDeclared(!declared.isMissingNode(), operation.toString());
        mergeParameters(operation, declared.path("parameters"));
        mergeBodies(operation.json(), declared);
        mergedDeclarations.add(declared);
      }
    }
    scanned
        .get("paths")
        .forEachEntry(
            (path, methods) ->
                methods.forEachEntry(
                    (method, declared) -> {
                      if (!mergedDeclarations.contains(declared)) {
                        paths.withObjectProperty(path).set(method, declared);
                      }
                    }));
  }

  /** A described header need not be declared, since a filter may read it. */
  private void mergeParameters(OpenApiDocument.Operation operation, JsonNode declared) {
    List<String> describedKeys =
        operation.json().path("parameters").valueStream().map(this::getParameterKey).toList();
    List<String> declaredKeys = declared.valueStream().map(this::getParameterKey).toList();
    describedKeys.forEach(
        key ->
            requireDeclared(
                key.startsWith("header ") || declaredKeys.contains(key), operation + " " + key));
    declared
        .valueStream()
        .filter(
            parameter ->
                !parameter.path("in").asText().equals("path")
                    || operation.path().contains("{" + parameter.path("name").asText() + "}"))
        .filter(parameter -> !describedKeys.contains(getParameterKey(parameter)))
        .forEach(parameter -> operation.json().withArrayProperty("parameters").add(parameter));
  }

  private String getParameterKey(JsonNode parameter) {
    JsonNode resolved = result.resolve(parameter);
    return resolved.path("in").asText() + " " + resolved.path("name").asText();
  }

  /** The descriptions list the success statuses, since a method may choose one at run time. */
  private static void mergeBodies(ObjectNode operation, JsonNode declared) {
    if (declared.has("requestBody")) {
      ObjectNode requestBody = operation.withObjectProperty("requestBody");
      requestBody.putIfAbsent("required", declared.at("/requestBody/required"));
      copyJsonSchema(declared.get("requestBody"), requestBody);
    }
    operation
        .path("responses")
        .forEachEntry(
            (status, response) -> {
              if (status.matches("20[0-2]")) {
                declared
                    .get("responses")
                    .forEach(
                        declaredResponse ->
                            copyJsonSchema(declaredResponse, (ObjectNode) response));
              }
            });
  }

  /** Bodies that are not JSON have no named schema, and are declared in the descriptions. */
  private static void copyJsonSchema(JsonNode source, ObjectNode target) {
    for (JsonNode content : source.path("content")) {
      if (content.path("schema").has("$ref")) {
        target
            .withObject("/content/application~1json")
            .putIfAbsent("schema", content.get("schema"));
      }
    }
  }

  /** Keeps the schemas that are described or that the public API refers to, even indirectly. */
  private void mergeSchemas() {
    ObjectNode components = result.document().withObjectProperty("components");
    JsonNode descriptions = components.remove("schemas");
    Map<String, JsonNode> schemas = new TreeMap<>();
    Deque<String> references = new ArrayDeque<>(result.document().findValuesAsText("$ref"));
    descriptions
        .fieldNames()
        .forEachRemaining(name -> references.add("#/components/schemas/" + name));
    while (!references.isEmpty()) {
      String reference = references.remove();
      String name = reference.substring(reference.lastIndexOf('/') + 1);
      if (reference.startsWith("#/components/schemas/") && !schemas.containsKey(name)) {
        requireDeclared(scanned.at(reference.substring(1)).isObject(), name);
        ObjectNode schema = (ObjectNode) scanned.at(reference.substring(1));
        descriptions
            .path(name)
            .path("properties")
            .forEachEntry(
                (property, description) ->
                    requireDeclared(
                        schema.path("properties").has(property), name + "." + property));
        if (descriptions.path(name).has("required")) {
          // A field that is validated by hand is @Nullable, even if it is required.
          schema.remove("required");
        }
        addMissingKeywords(descriptions.path(name), schema);
        schemas.put(name, schema);
        references.addAll(schema.findValuesAsText("$ref"));
      }
    }
    components.putObject("schemas").setAll(schemas);
  }

  private static void addMissingKeywords(JsonNode description, ObjectNode schema) {
    description.forEachEntry(
        (keyword, value) -> {
          if (schema.putIfAbsent(keyword, value) instanceof ObjectNode nested) {
            addMissingKeywords(value, nested);
          }
        });
  }

  private static void requireDeclared(boolean isDeclared, String name) {
    if (!isDeclared) {
      throw new IllegalStateException(name + " is described, but the code does not declare it");
    }
  }
}
