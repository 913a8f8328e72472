package io.seckill.gateway.shopper.account;

import jakarta.validation.Constraint;
import jakarta.validation.Payload;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * An ASCII e-mail address, with optional surrounding whitespace. Homoglyphs, and syntax that a mail
 * header would interpret, are invalid. Null is valid, unless the field is also {@code @NotNull}.
 */
@Constraint(validatedBy = EmailAddressValidator.class)
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface EmailAddress {
  String message() default "must be an e-mail address in ASCII";

  Class<?>[] groups() default {};

  Class<? extends Payload>[] payload() default {};
}
