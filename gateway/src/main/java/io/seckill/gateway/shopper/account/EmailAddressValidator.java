package io.seckill.gateway.shopper.account;

import static java.util.Objects.requireNonNull;

import io.seckill.domain.error.RejectionException;
import io.seckill.domain.error.Validation;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks {@link EmailAddress}. A text error, such as "must not be blank", takes precedence. */
public final class EmailAddressValidator implements ConstraintValidator<EmailAddress, String> {
  private static final int MAX_LENGTH = 254;
  private static final Pattern SYNTAX =
      Pattern.compile("[\\w.!#$%&'*+/=?^`{|}~-]{1,64}@[A-Za-z0-9-]+(\\.[A-Za-z0-9-]+)+");

  @Override
  public boolean isValid(@Nullable String value, ConstraintValidatorContext context) {
    try {
      return value == null
          || SYNTAX.matcher(Validation.requireText("", value, MAX_LENGTH).strip()).matches();
    } catch (RejectionException e) {
      context.disableDefaultConstraintViolation();
      // The message never contains the value, so that is not interpolated as a template.
      context
          .buildConstraintViolationWithTemplate(requireNonNull(e.getMessage()).strip())
          .addConstraintViolation();
      return false;
    }
  }
}
