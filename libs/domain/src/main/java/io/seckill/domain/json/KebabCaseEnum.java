package io.seckill.domain.json;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** An enum whose constant {@code REFUND_DUE} is written {@code refund-due}. */
public interface KebabCaseEnum {
  String name();

  @JsonValue
  default String toText() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  static <E extends Enum<E> & KebabCaseEnum> E parse(Class<E> type, String text) {
    return Enum.valueOf(type, text.toUpperCase(Locale.ROOT).replace('-', '_'));
  }
}
