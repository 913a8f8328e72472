package io.seckill.runtime.http;

import io.seckill.domain.error.ErrorCode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts between revision numbers and HTTP entity tags. */
public final class EntityTags {
  private static final Pattern ENTITY_TAG_PATTERN = Pattern.compile("(?:W/)?\"?(\\d{1,18})\"?");

  private EntityTags() {}

  public static String format(long revision) {
    return "\"" + revision + "\"";
  }

  /** Returns the revision that {@code ifMatch} requires, or null if it accepts any revision. */
  public static @Nullable Long parseIfMatch(@Nullable String ifMatch) {
    if (ifMatch == null || ifMatch.equals("*")) {
      return null;
    }
    Matcher matcher = ENTITY_TAG_PATTERN.matcher(ifMatch);
    return matcher.matches() ? Long.parseLong(matcher.group(1)) : -1;
  }

  public static void requireMatch(@Nullable String ifMatch, long revision) {
    Long expectedRevision = parseIfMatch(ifMatch);
    if (expectedRevision != null && expectedRevision != revision) {
      throw ErrorCode.STALE.toRejection().toException();
    }
  }
}
