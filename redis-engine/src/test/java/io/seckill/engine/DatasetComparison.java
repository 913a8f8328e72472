package io.seckill.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.engine.protocol.RedisNumbers;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads all data of a server in a form that is comparable between servers. */
final class DatasetComparison {
  private DatasetComparison() {}

  static Map<String, String> readDataset(RespTestClient client) {
    Map<String, String> contents = new TreeMap<>();
    for (int db = 1; db >= 0; db--) {
      client.callCommand("SELECT " + db);
      for (Object key : client.callCommandForItems("KEYS", "*")) {
        contents.put(
            db + " " + key,
            client.callCommand("PEXPIRETIME", key.toString())
                + " "
                + readValue(client, key.toString()));
      }
    }
    return contents;
  }

  /** On failure, reports the first key that differs, starting near the mismatch. */
  static void assertDatasetsEqual(Map<String, String> actual, Map<String, String> expected) {
    assertThat(actual.keySet()).isEqualTo(expected.keySet());
    expected.forEach(
        (key, value) -> {
          int offset =
              Math.max(0, Arrays.mismatch(value.toCharArray(), actual.get(key).toCharArray()) - 60);
          assertThat(actual.get(key).substring(offset)).as(key).isEqualTo(value.substring(offset));
        });
  }

  private static String readValue(RespTestClient client, String key) {
    return switch (client.callCommand("TYPE", key)) {
      case "+string" ->
          key.startsWith("sketch")
              ? client.callCommand("PFCOUNT", key)
              : client.callCommand("GET", key);
      case "+list" -> client.callCommand("LRANGE", key, "0", "-1");
      case "+set" -> client.callCommand("SORT", key, "ALPHA");
      case "+hash" ->
          client.callCommandForItems("HKEYS", key).stream()
              .map(field -> field + "=" + client.callCommand("HGET", key, field.toString()))
              .sorted()
              .toList()
              .toString();
      case "+zset" -> normalizeDoubles(client.callCommand("ZRANGE", key, "0", "-1", "WITHSCORES"));
      default -> readStream(client, key);
    };
  }

  private static String readStream(RespTestClient client, String key) {
    return client.callCommandForItems("XINFO", "STREAM", key).subList(6, 14)
        + client.callCommand("XRANGE", key, "-", "+")
        + removeGroupCounters(client.callCommand("XINFO", "GROUPS", key))
        + client.callCommand("XPENDING", key, "g1")
        + client.callCommand("XPENDING", key, "g2");
  }

  /**
   * Unlike 7.0, Redis 7.2 creates a consumer on its first attempt, and reports the lag in more
   * cases.
   */
  static String removeGroupCounters(String reply) {
    return reply.replaceAll("(consumers|lag|entries-read), [^],]+", "$1");
  }

  /** Redis 7.0 formats doubles with 17 digits, and 7.2 with the shortest representation. */
  static String normalizeDoubles(String reply) {
    return Pattern.compile("-?\\b(\\d+(\\.\\d+(e[+-]\\d+)?|e[+-]\\d+)|\\d{17,})|-0\\b")
        .matcher(reply)
        .replaceAll(number -> RedisNumbers.formatDouble(Double.parseDouble(number.group()) + 0.0));
  }
}
