package io.seckill.runtime.validation;

import static java.util.Objects.requireNonNull;

import io.seckill.domain.error.RejectionException;
import io.seckill.domain.error.Validation;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import org.jspecify.annotations.Nullable;

/** Checks {@link Text} with the rules in {@link Validation}, which the Buy path calls directly. */
public final class TextValidator implements ConstraintValidator<Text, String> {
  private Text.Format format = Text.Format.LINE;
  private int maxLength;

  @Override
  public void initialize(Text constraint) {
    format = constraint.value();
    maxLength = constraint.maxLength();
  }

  @Override
  public boolean isValid(@Nullable String value, ConstraintValidatorContext context) {
    try {
      if (value != null) {
        requireFormat(value);
      }
      return true;
    } catch (RejectionException e) {
      context.disableDefaultConstraintViolation();
      // These messages never contain the value, so it cannot be interpolated as a template.
      context
          .buildConstraintViolationWithTemplate(requireNonNull(e.getMessage()).strip())
          .addConstraintViolation();
      return false;
    }
  }

  private void requireFormat(String value) {
    switch (format) {
      case LINE -> Validation.requireText("", value, maxLength);
      case OPTIONAL_LINE -> Validation.requireOptionalText("", value, maxLength);
      case OPTIONAL_MULTILINE ->
          Validation.requireOptionalText(
              "", value.replace('\r', ' ').replace('\n', ' ').replace('\t', ' '), maxLength);
      case ID -> Validation.requireId("", value);
      case CURRENCY -> Validation.requireCurrency("", value);
      case TIMESTAMP -> Validation.parseEpochMillis("", value);
      case HTTP_URL -> Validation.parseHttpUrl("", value);
    }
  }
}
