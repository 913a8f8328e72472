package io.seckill.runtime.validation;

import jakarta.validation.Constraint;
import jakarta.validation.Payload;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A string in a {@link Format}. Null is valid, unless the field is also {@code @NotNull}. */
@Constraint(validatedBy = TextValidator.class)
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.PARAMETER, ElementType.TYPE_USE})
public @interface Text {
  enum Format {
    /** One line of printable characters, not blank. */
    LINE,
    /** As {@link #LINE}, but blank is valid, since forms send an empty field as "". */
    OPTIONAL_LINE,
    /** As {@link #OPTIONAL_LINE}, but line breaks and tabs are valid. */
    OPTIONAL_MULTILINE,
    /** A sale id or a SKU. */
    ID,
    /** An ISO 4217 code, in either case. */
    CURRENCY,
    /** An RFC 3339 time with an offset. */
    TIMESTAMP,
    HTTP_URL
  }

  Format value() default Format.LINE;

  /** In code points; applies to the line and multiline formats. */
  int maxLength() default 200;

  String message() default "";

  Class<?>[] groups() default {};

  Class<? extends Payload>[] payload() default {};
}
