package io.seckill.systemtest.openapi;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seckill.domain.json.Json;
import io.seckill.domain.json.KebabCaseEnum;
import io.seckill.runtime.http.Page;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jboss.jandex.AnnotationInstance;
import org.jboss.jandex.ClassInfo;
import org.jboss.jandex.DotName;
import org.jboss.jandex.FieldInfo;
import org.jboss.jandex.IndexView;
import org.jspecify.annotations.Nullable;

/** Applies the conventions of {@link Json} that SmallRye OpenAPI does not detect. */
final class SchemaNormalizer {
  private static final String REFERENCE_PREFIX = "#/components/schemas/";

  private final ObjectNode document;
  private final ObjectNode schemas;

  SchemaNormalizer(ObjectNode document) {
    this.document = document;
    this.schemas = document.withObject("/components/schemas");
  }

  void normalize(IndexView index) {
    // SmallRye adds an arbitrary example to every date-time.
    document.findParents("examples").forEach(schema -> ((ObjectNode) schema).remove("examples"));
    for (var entry : List.copyOf(schemas.properties())) {
      ObjectNode schema = (ObjectNode) entry.getValue();
      if (schema.has("enum")) {
        inlineEnum(entry.getKey(), schema);
      } else if (entry.getKey().startsWith(Page.class.getSimpleName())) {
        applyRecordRules(schema, index.getClassByName(Page.class), index);
        renamePage(entry.getKey(), schema);
      }
    }
    for (AnnotationInstance annotation : index.getAnnotations(Schema.class)) {
      if (annotation.target() instanceof ClassInfo type && type.isRecord()) {
        applyRecordRules(
            schemas.withObjectProperty(annotation.value("name").asString()), type, index);
      }
    }
  }

  /** SmallRye does not find a {@code @JsonValue} method that is inherited from an interface. */
  private void inlineEnum(String name, ObjectNode schema) {
    List<String> values =
        schema
            .get("enum")
            .valueStream()
            .map(value -> ((KebabCaseEnum) value::asText).toText())
            .toList();
    values.forEach(schema.putArray("enum")::add);
    schemas.remove(name);
    findReferences(name).forEach(reference -> reference.removeAll().setAll(schema.deepCopy()));
  }

  /** Names a page after the schema of its items, such as {@code OrderPage}. */
  private void renamePage(String name, ObjectNode schema) {
    String newName =
        schema.at("/properties/items/items/$ref").asText("String").replace(REFERENCE_PREFIX, "")
            + "Page";
    schemas.set(newName, schemas.remove(name));
    findReferences(name).forEach(reference -> reference.put("$ref", REFERENCE_PREFIX + newName));
  }

  /**
   * Only a record's components are serialised, and each always is, unless it is {@code @Nullable}
   * or {@code @JsonInclude} omits it.
   */
  private static void applyRecordRules(ObjectNode schema, ClassInfo type, IndexView index) {
    ObjectNode properties = schema.withObjectProperty("properties");
    ObjectNode scannedProperties = properties.deepCopy();
    properties.removeAll();
    schema.remove("required");
    for (FieldInfo field : listComponentFields(type, index)) {
      AnnotationInstance rename = field.annotation(JsonProperty.class);
      AnnotationInstance include = field.annotation(JsonInclude.class);
      String name = rename == null ? field.name() : rename.value().asString();
      ObjectNode property = (ObjectNode) scannedProperties.required(name);
      properties.set(name, property);
      // The annotations of a component's type arguments do not count.
      boolean isNullable = field.type().hasAnnotation(DotName.createSimple(Nullable.class));
      if (include == null ? !isNullable : include.value().asEnum().equals("ALWAYS")) {
        schema.withArrayProperty("required").add(name);
        if (isNullable) {
          property.set("type", schema.arrayNode().add(property.get("type")).add("null"));
        }
      }
    }
  }

  private static List<FieldInfo> listComponentFields(ClassInfo type, IndexView index) {
    return type.recordComponentsInDeclarationOrder().stream()
        .map(component -> component.field())
        .flatMap(
            field ->
                field.hasAnnotation(JsonUnwrapped.class)
                    ? listComponentFields(index.getClassByName(field.type().name()), index).stream()
                    : Stream.of(field))
        .toList();
  }

  private List<ObjectNode> findReferences(String name) {
    return document.findParents("$ref").stream()
        .filter(node -> node.get("$ref").asText().equals(REFERENCE_PREFIX + name))
        .map(ObjectNode.class::cast)
        .toList();
  }
}
