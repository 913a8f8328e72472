package io.seckill.runtime.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.seckill.domain.error.Validation;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One page of a list. Pass {@code next} as {@code ?cursor=} to get the next page. */
public record Page<T>(
    List<T> items, @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String next) {

  /** Returns the page size for the {@code ?limit=} parameter. */
  public static int parseLimit(@Nullable String limit) {
    if (limit == null) {
      return 100;
    }
    Validation.require(limit.matches("\\d{1,9}"), "limit", "must be a whole number");
    return (int) Validation.requireInRange("limit", Long.parseLong(limit), 1, 1000);
  }

  /**
   * Builds a page from {@code rows}, which has {@code pageSize} + 1 rows if another page follows.
   */
  public static <T> Page<T> of(List<T> rows, int pageSize, Function<T, String> cursorOf) {
    return rows.size() <= pageSize
        ? new Page<>(rows, null)
        : new Page<>(rows.subList(0, pageSize), cursorOf.apply(rows.get(pageSize - 1)));
  }

  public <R> Page<R> map(Function<T, R> mapper) {
    return new Page<>(items.stream().map(mapper).toList(), next);
  }
}
