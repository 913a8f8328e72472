package io.seckill.runtime.validation;

import static java.util.Objects.requireNonNullElse;

import io.seckill.domain.error.Rejection;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ElementKind;
import jakarta.validation.Path;
import jakarta.validation.Validator;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Set;
import java.util.stream.IntStream;

/** Converts Bean Validation failures to a {@link Rejection} that names the first invalid field. */
public final class ConstraintViolations {
  /** {@code position} has the component and list indexes along the path to {@code field}. */
  @SuppressWarnings("ArrayRecordComponent") // Compared only with Arrays.compare.
  private record FieldError(int[] position, String field, String message) {}

  private ConstraintViolations() {}

  /** Validates a value that did not come as a {@code @Valid} parameter. */
  public static <T> T requireValid(Validator validator, T value) {
    Set<ConstraintViolation<T>> violations = validator.validate(value);
    if (!violations.isEmpty()) {
      throw toRejection(violations).toException();
    }
    return value;
  }

  /** The set is unordered, so this picks the field that is declared first. */
  public static Rejection toRejection(Set<? extends ConstraintViolation<?>> violations) {
    FieldError firstError =
        violations.stream()
            .map(ConstraintViolations::toFieldError)
            .min(
                Comparator.comparing(FieldError::position, Arrays::compare)
                    .thenComparing(FieldError::message))
            .orElseThrow();
    return Rejection.ofInvalidField(firstError.field(), firstError.message());
  }

  private static FieldError toFieldError(ConstraintViolation<?> violation) {
    IntStream.Builder position = IntStream.builder();
    StringBuilder field = new StringBuilder();
    String parameterName = "";
    Class<?> type = violation.getRootBeanClass();
    for (Path.Node node : violation.getPropertyPath()) {
      if (node.getIndex() != null) {
        position.add(node.getIndex());
        field.append('[').append(node.getIndex()).append(']');
      }
      if (node.getKind() == ElementKind.PARAMETER) {
        int parameterIndex = node.as(Path.ParameterNode.class).getParameterIndex();
        Object argument = violation.getExecutableParameters()[parameterIndex];
        position.add(parameterIndex);
        parameterName = node.getName();
        type = argument == null ? Object.class : argument.getClass();
      } else if (node.getKind() == ElementKind.PROPERTY) {
        field.append(field.isEmpty() ? "" : ".").append(node.getName());
        RecordComponent[] components =
            requireNonNullElse(type.getRecordComponents(), new RecordComponent[0]);
        for (int i = 0; i < components.length; i++) {
          if (components[i].getName().equals(node.getName())) {
            position.add(i);
            type = getElementType(components[i]);
          }
        }
      }
    }
    return new FieldError(
        position.build().toArray(),
        field.isEmpty() ? parameterName : field.toString(),
        violation.getMessage());
  }

  private static Class<?> getElementType(RecordComponent component) {
    return component.getGenericType() instanceof ParameterizedType list
            && list.getActualTypeArguments()[0] instanceof Class<?> elementType
        ? elementType
        : component.getType();
  }
}
