package io.seckill.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Transfers every type and encoding between this engine and {@code redis-server}. */
@Tag("outside")
class RdbInteroperabilityTest extends EmbeddedEngineFixture {
  private static final String LIBRARY =
      "#!lua name=lib\nredis.register_function('one', function() return 1 end)";
  private static final String LARGE_VALUES_SCRIPT =
      """
      for i = 1, 3000 do
        local word = i % 7 == 0 and ('long'):rep(i % 2000) .. i or i % 2 == 0 and 'w' .. i or (i - 1500) ^ 5
        redis.call('RPUSH', 'big:list', word) redis.call('SADD', 'big:set', word)
        redis.call('HSET', 'big:hash', i, word) redis.call('ZADD', 'big:zset', i / 7, word)
        redis.call('XADD', 'big:stream', i * 1000 .. '-' .. i % 300, 'f' .. i % 2, word)
        redis.call('PFADD', 'sketch:dense', i, -i) redis.call('SADD', 'ints:' .. i % 9, (i - 1500) ^ (i % 9 % 5 + 1))
      end
      redis.call('XGROUP', 'CREATE', 'big:stream', 'g1', 0) redis.call('XDEL', 'big:stream', '2000-2')
      redis.call('XREADGROUP', 'GROUP', 'g1', 'u', 'COUNT', 150, 'STREAMS', 'big:stream', '>')
      """;

  @TempDir Path redisDirectory;

  private static Map<String, String> populateAndSave(RespTestClient server) {
    RandomRedisCommandGenerator commands = new RandomRedisCommandGenerator(99);
    server.callCommand("CONFIG SET appendfsync no");
    for (int i = 0; i < 4000; i++) {
      server.sendCommand(commands.generateCommand());
      server.readReply();
    }
    assertThat(server.callCommand("EVAL", LARGE_VALUES_SCRIPT, "0")).isEqualTo("nil");
    assertThat(server.callCommand("FUNCTION", "LOAD", LIBRARY)).isEqualTo("lib");
    assertThat(server.callCommand("SAVE")).isEqualTo("+OK");
    return DatasetComparison.readDataset(server);
  }

  private static void copyKeysWithDumpAndRestore(RespTestClient source, RespTestClient target) {
    for (Object key : source.callCommandForItems("KEYS", "*")) {
      String expiryMillis =
          source.callCommand("PEXPIRETIME", key.toString()).substring(1).replace("-1", "0");
      assertThat(
              target.callCommand(
                  "RESTORE",
                  key.toString(),
                  expiryMillis,
                  source.callCommand("DUMP", key.toString()),
                  "REPLACE",
                  "ABSTTL"))
          .as("%s", key)
          .isEqualTo("+OK");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {ServerProcess.REDIS_70, ServerProcess.REDIS_72})
  void redisLoadsTheEngineDump(String program) throws IOException {
    Map<String, String> expected = populateAndSave(client);
    Files.copy(dataDirectory.resolve("dump.rdb"), redisDirectory.resolve("dump.rdb"));
    try (ServerProcess redis =
            ServerProcess.startRedis(program, redisDirectory, "--sanitize-dump-payload", "yes");
        RespTestClient redisClient = new RespTestClient(redis.port)) {
      DatasetComparison.assertDatasetsEqual(DatasetComparison.readDataset(redisClient), expected);
      assertThat(redisClient.callCommand("FCALL one 0")).isEqualTo(":1");
      assertThat(
              redisClient.callCommand(
                  "FUNCTION", "RESTORE", client.callCommand("FUNCTION DUMP"), "FLUSH"))
          .isEqualTo("+OK");
      copyKeysWithDumpAndRestore(client, redisClient);
      DatasetComparison.assertDatasetsEqual(DatasetComparison.readDataset(redisClient), expected);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {ServerProcess.REDIS_70, ServerProcess.REDIS_72})
  void loadsARedisDumpAndPersistsItInTheLog(String program) throws IOException {
    try (ServerProcess redis = ServerProcess.startRedis(program, redisDirectory);
        RespTestClient redisClient = new RespTestClient(redis.port)) {
      Map<String, String> expected = populateAndSave(redisClient);
      Files.copy(redisDirectory.resolve("dump.rdb"), dataDirectory.resolve("dump.rdb"));
      restartEngine();
      DatasetComparison.assertDatasetsEqual(DatasetComparison.readDataset(client), expected);
      assertThat(
              client.callCommand(
                  "FUNCTION", "RESTORE", redisClient.callCommand("FUNCTION DUMP"), "REPLACE"))
          .isEqualTo("+OK");
      copyKeysWithDumpAndRestore(redisClient, client);
      Files.delete(dataDirectory.resolve("dump.rdb"));
      restartEngine();
      DatasetComparison.assertDatasetsEqual(DatasetComparison.readDataset(client), expected);
      runTranscript("FCALL one 0 -> :1");
    }
  }
}
