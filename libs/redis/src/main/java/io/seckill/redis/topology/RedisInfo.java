package io.seckill.redis.topology;

import java.util.HashMap;
import java.util.Map;

/** The parsed reply of {@code INFO}. */
public record RedisInfo(Map<String, String> fields) {
  public static RedisInfo parse(String text) {
    Map<String, String> fields = new HashMap<>();
    text.lines()
        .map(line -> line.split(":", 2))
        .filter(pair -> pair.length == 2)
        .forEach(pair -> fields.put(pair[0], pair[1].strip()));
    return new RedisInfo(fields);
  }

  /** Returns an empty string if {@code field} is absent. */
  public String getField(String field) {
    return fields.getOrDefault(field, "");
  }
}
