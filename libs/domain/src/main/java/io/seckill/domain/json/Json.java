package io.seckill.domain.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.type.LogicalType;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import com.fasterxml.jackson.module.blackbird.BlackbirdModule;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** The JSON configuration for HTTP bodies, Redis values and queue entries. Thread-safe. */
public final class Json {
  public static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .addModule(new JavaTimeModule())
          // Calls accessors and constructors directly, where Jackson would use reflection.
          .addModule(new BlackbirdModule())
          .serializationInclusion(JsonInclude.Include.NON_NULL)
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
          .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
          .accessorNaming(new RecordComponentNaming())
          .withCoercionConfig(
              LogicalType.Textual,
              text ->
                  text.setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                      .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
          .build();

  /** Readers for client input, which reject unknown and duplicate fields. */
  private static final ClassValue<ObjectReader> STRICT_READERS =
      new ClassValue<>() {
        @Override
        protected ObjectReader computeValue(Class<?> type) {
          return MAPPER
              .readerFor(type)
              .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
              .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
              .with(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
        }
      };

  private Json() {}

  public static byte[] toBytes(Object value) {
    try {
      return MAPPER.writeValueAsBytes(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String toText(Object value) {
    return new String(toBytes(value), UTF_8);
  }

  /** Parses JSON that a Seckill service wrote. */
  public static <T> T read(byte[] json, Class<T> type) {
    try {
      return MAPPER.readValue(json, type);
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "Cannot parse " + json.length + " bytes of JSON as " + type.getSimpleName(), e);
    }
  }

  /**
   * Parses a client's request body. Throws {@code MALFORMED} if it is not a JSON object, and {@code
   * INVALID} if a field has the wrong type.
   */
  public static <T> T parseRequest(byte @Nullable [] json, Class<T> type) {
    try {
      T value = json == null ? null : STRICT_READERS.get(type).readValue(json);
      if (value == null) {
        throw createNotAnObjectRejection().toException();
      }
      return value;
    } catch (JsonMappingException e) {
      throw toRejection(e).toException();
    } catch (IOException e) {
      throw createMalformedRejection(e).toException();
    }
  }

  private static Rejection toRejection(JsonMappingException e) {
    if (e.getCause() instanceof JsonParseException
        || e.getCause() instanceof StreamConstraintsException) {
      return createMalformedRejection(e.getCause());
    }
    if (e.getPath().isEmpty()) {
      return createNotAnObjectRejection();
    }
    StringBuilder field = new StringBuilder();
    for (JsonMappingException.Reference reference : e.getPath()) {
      if (reference.getFieldName() == null) {
        field.append('[').append(reference.getIndex()).append(']');
      } else {
        field.append(field.isEmpty() ? "" : ".").append(reference.getFieldName());
      }
    }
    return Rejection.ofInvalidField(field.toString(), describeError(e));
  }

  private static String describeError(JsonMappingException e) {
    if (e instanceof UnrecognizedPropertyException) {
      return "is not a known field";
    }
    if (!(e instanceof MismatchedInputException mismatch) || mismatch.getTargetType() == null) {
      return "is out of range";
    }
    Class<?> expectedType = mismatch.getTargetType();
    if (expectedType.isEnum()) {
      return "must be one of " + toText(expectedType.getEnumConstants());
    }
    return switch (expectedType.getSimpleName()) {
      case "Long", "Integer" -> "must be a whole number";
      case "Boolean" -> "must be true or false";
      case "String" -> "must be text";
      default ->
          Collection.class.isAssignableFrom(expectedType) ? "must be a list" : "must be an object";
    };
  }

  private static Rejection createNotAnObjectRejection() {
    return ErrorCode.MALFORMED.withDetail("The body must be one JSON object");
  }

  private static Rejection createMalformedRejection(Throwable cause) {
    return ErrorCode.MALFORMED.withDetail(
        "The body is not valid JSON: "
            + (cause instanceof JsonProcessingException json
                ? json.getOriginalMessage()
                : cause.getMessage()));
  }
}
