package io.seckill.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sends the same commands to this engine and to {@code redis-server}, and compares the replies. */
@Tag("outside")
class RedisDifferentialTest extends EmbeddedEngineFixture {
  private static final int SEED_COUNT = Integer.getInteger("engine.seeds", 4);
  private static final Set<String> UNORDERED_COMMANDS =
      Set.of(
          "KEYS",
          "SMEMBERS",
          "SINTER",
          "SUNION",
          "SDIFF",
          "SRANDMEMBER",
          "HGETALL",
          "HKEYS",
          "HVALS",
          "HRANDFIELD");

  @TempDir Path redisDirectory;
  private boolean isRedis70;
  private final Map<String, String> differences = new TreeMap<>();

  @ParameterizedTest
  @ValueSource(strings = {ServerProcess.REDIS_70, ServerProcess.REDIS_72})
  void matchesRedisInRepliesEventsAndReplayedDataForRandomCommands(String program)
      throws IOException {
    isRedis70 = program.equals(ServerProcess.REDIS_70);
    try (ServerProcess redis = ServerProcess.startRedis(program, redisDirectory)) {
      for (int seed = isRedis70 ? 0 : SEED_COUNT;
          seed < (isRedis70 ? SEED_COUNT : 2 * SEED_COUNT);
          seed++) {
        restartEngine("--appendfsync", "no");
        try (RespTestClient reference = new RespTestClient(redis.port)) {
          for (RespTestClient server : List.of(client, reference)) {
            server.callCommand("FLUSHALL");
            server.callCommand("HELLO " + (2 + seed % 2));
            if (!isRedis70 && seed % 2 == 1) {
              server.callCommand("CONFIG SET notify-keyspace-events Eg$lshzt");
              server.callCommand("PSUBSCRIBE *");
            }
          }
          if (compareReplies(seed, reference)) {
            restartEngine();
            reference.callCommand("RESET");
            DatasetComparison.assertDatasetsEqual(
                DatasetComparison.readDataset(client), DatasetComparison.readDataset(reference));
          }
        }
      }
    }
    assertThat(String.join("\n", differences.values())).isEmpty();
  }

  private boolean compareReplies(int seed, RespTestClient reference) {
    RandomRedisCommandGenerator commands = new RandomRedisCommandGenerator(seed);
    for (int step = 0; step < 12_000; step++) {
      List<String> command = commands.generateCommand();
      if (step % 3000 == 1500) {
        client.callCommand("BGREWRITEAOF");
      }
      String actual = callAndCollectEvents(client, command);
      String expected = callAndCollectEvents(reference, command);
      if (!actual.equals(expected)
          && !(isRedis70 && isKnownVersionDifference(command, actual, expected))) {
        differences.putIfAbsent(
            command.getFirst(),
            "seed %d step %d: %s returned %s, expected %s"
                .formatted(seed, step, command, actual, expected)
                .replaceAll("z{300}", "z*"));
        return false;
      }
    }
    return true;
  }

  /** Returns the reply and the keyspace events that follow it. */
  private String callAndCollectEvents(RespTestClient client, List<String> command) {
    client.writeRawBytes(
        RespTestClient.encodeCommand(command)
            + RespTestClient.encodeCommand(List.of("ECHO", "end")));
    Object reply = client.readReplyTree();
    if (reply instanceof RespTestClient.Aggregate aggregate
        && UNORDERED_COMMANDS.contains(command.getFirst())) {
      reply =
          aggregate.typePrefix()
              + aggregate.items().stream().map(Object::toString).sorted().toList();
    }
    StringBuilder text = new StringBuilder(reply.toString());
    Stream.generate(client::readReplyTree)
        .takeWhile(next -> !next.equals("end"))
        .forEach(text::append);
    if (isRedis70 && command.getFirst().matches("Z.*|EVAL")) {
      return DatasetComparison.normalizeDoubles(text.toString());
    }
    return isRedis70 ? DatasetComparison.removeGroupCounters(text.toString()) : text.toString();
  }

  /** Whether the mismatch is a known difference between Redis 7.0 and 7.2. */
  private static boolean isKnownVersionDifference(
      List<String> command, String actual, String expected) {
    return switch (command.getFirst()) {
      case "ZRANK", "ZREVRANK" -> command.size() == 4 && actual.equals("-ERR syntax error");
      case "XREAD", "XREADGROUP" ->
          actual.startsWith("-ERR Unbalanced") && expected.startsWith("-ERR Unbalanced");
      case "XGROUP" ->
          command.contains("CREATECONSUMER") && actual.equals(":0") && expected.equals(":1");
      default -> false;
    };
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void matchesRedisInScriptRepliesAndErrors(int protocol) throws IOException {
    try (ServerProcess redis = ServerProcess.startRedis(ServerProcess.REDIS_72, redisDirectory);
        RespTestClient reference = new RespTestClient(redis.port)) {
      client.callCommand("HELLO " + protocol);
      reference.callCommand("HELLO " + protocol);
      for (String script : RandomRedisCommandGenerator.readResourceLines("scripts.txt")) {
        String actual = evalScript(script);
        String expected = reference.callCommand("EVAL", script, "0");
        if (!actual.equals(expected)) {
          differences.put(script, script + "\n  returned " + actual + "\n   expected " + expected);
        }
      }
    }
    assertThat(String.join("\n", differences.values())).isEmpty();
  }

  @Test
  void matchesRedisInCommandArityAndKeyPositions() throws IOException {
    try (ServerProcess redis = ServerProcess.startRedis(ServerProcess.REDIS_72, redisDirectory);
        RespTestClient reference = new RespTestClient(redis.port)) {
      for (Object name : reference.callCommandForItems("COMMAND", "LIST")) {
        Object actual = client.callCommandForItems("COMMAND", "INFO", name.toString()).getFirst();
        Object expected =
            reference.callCommandForItems("COMMAND", "INFO", name.toString()).getFirst();
        if (!name.toString().matches(UNSUPPORTED_COMMAND_PATTERN)
            && !formatSignature(actual).equals(formatSignature(expected))) {
          differences.put(
              name.toString(), formatSignature(actual) + ", expected " + formatSignature(expected));
        }
      }
    }
    assertThat(String.join("\n", differences.values())).isEmpty();
  }

  /** The commands that the manual lists as unsupported. */
  private static final String UNSUPPORTED_COMMAND_PATTERN =
      "(acl|cluster|module|latency)\\|.*|cluster|asking|readonly|readwrite|replicaof|slaveof|p?sync|replconf|failover|migrate|debug"
          + "|restore-asking|pfdebug|pfselftest|script\\|debug|memory\\|(doctor|malloc-stats)";

  private static String formatSignature(Object info) {
    if (!(info instanceof RespTestClient.Aggregate aggregate)) {
      return "none";
    }
    List<Object> flags = ((RespTestClient.Aggregate) aggregate.items().get(2)).items();
    return aggregate.items().subList(0, 2)
        + " "
        + aggregate.items().subList(3, 6)
        + Stream.of("+write", "+readonly", "+denyoom", "+blocking", "+admin")
            .filter(flags::contains)
            .toList();
  }
}
