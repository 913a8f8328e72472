package io.seckill.systemtest.openapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seckill.domain.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The committed OpenAPI file against the code. {@code -Dopenapi.update} rewrites it first. */
final class OpenApiDocumentTest {
  private static ObjectNode scanned;
  private static OpenApiDocument document;

  @BeforeAll
  static void generateDocument() throws IOException {
    scanned = OpenApiScanner.scanServices();
    document = OpenApiMerger.merge(OpenApiDocument.readDescriptions(), scanned);
    if (Boolean.getBoolean("openapi.update")) {
      Files.writeString(OpenApiDocument.FILE, document.toYaml());
    }
  }

  @Test
  void theCommittedFileMatchesTheCode() throws IOException {
    assertThat(OpenApiDocument.FILE)
        .as("The API has changed. CONTRIBUTING.md has the command that updates this file")
        .hasContent(document.toYaml());
  }

  @ParameterizedTest
  @CsvSource({
    "/paths, /api/time",
    "/paths/~1api~1admin~1products~1{sku}, put",
    "/paths/~1api~1admin~1refunds-due/get, parameters",
    "/components/schemas/Order/properties, total"
  })
  void rejectsADescriptionOfSomethingThatTheCodeLacks(String parentPointer, String name) {
    ObjectNode incomplete = scanned.deepCopy();
    assertThat(incomplete.withObject(parentPointer).remove(name)).isNotNull();

    assertThatThrownBy(() -> OpenApiMerger.merge(OpenApiDocument.readDescriptions(), incomplete))
        .hasMessageContaining("the code does not declare it");
  }

  @ParameterizedTest
  @CsvSource({
    "/paths, /api/time",
    "/paths/~1api~1admin~1products~1{sku}, put",
    "/paths/~1api~1admin~1refunds-due/get, parameters",
    "/components/schemas/Order/properties, total"
  })
  void includesWhatTheCodeDeclaresWithoutADescription(String parentPointer, String name)
      throws IOException {
    OpenApiDocument descriptions = OpenApiDocument.readDescriptions();
    assertThat(descriptions.document().withObject(parentPointer).remove(name)).isNotNull();
    descriptions.document().withObject("/components/schemas").retain("Order");

    assertThat(OpenApiMerger.merge(descriptions, scanned).document().at(parentPointer).has(name))
        .isTrue();
  }

  @Test
  void eachOperationIsDescribed() {
    assertThat(document.listOperations())
        .extracting(OpenApiDocument.Operation::getId)
        .doesNotHaveDuplicates();
    assertThat(document.listOperations())
        .allSatisfy(
            operation -> {
              assertThat(operation.json().fieldNames())
                  .toIterable()
                  .contains("operationId", "tags", "summary", "security");
              assertThat(
                      operation.json().at("/requestBody").isMissingNode()
                          || operation.json().at("/requestBody").has("content"))
                  .as("Its body has a @RequestBodySchema, or a content type")
                  .isTrue();
            });
  }

  @Test
  void eachErrorCodeBelongsToSomeOperation() {
    assertThat(
            document.listOperations().stream()
                .flatMap(operation -> document.listErrorCodes(operation).stream()))
        .hasSameElementsAs(Arrays.stream(ErrorCode.values()).map(ErrorCode::toText).toList());
  }

  @Test
  void eachJsonBodyHasAValidExample() {
    List<JsonNode> bodies =
        document.document().path("paths").findValues("application/json").stream()
            .map(content -> content.path("schema"))
            .distinct()
            .toList();

    assertThat(bodies)
        .isNotEmpty()
        .allSatisfy(
            body -> {
              // A page shows the example of its items.
              JsonNode items = document.resolve(body).at("/properties/items/items");
              JsonNode schema =
                  document.resolve(body).has("examples") || !items.has("$ref") ? body : items;
              assertThat(document.resolve(schema).path("examples"))
                  .isNotEmpty()
                  .allSatisfy(example -> assertThat(document.validate(schema, example)).isEmpty());
            });
  }
}
