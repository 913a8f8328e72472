package io.seckill.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the resource limits that isolate clients from each other. */
class EngineLimitsTest extends EmbeddedEngineFixture {
  private static final String FILL_SCRIPT =
      "for i = 1, 3000 do redis.call('SET', ARGV[1] .. i, ('v'):rep(200), unpack(ARGV, 2)) end";

  @Test
  void rejectsAClientOverMaxclients() {
    runTranscript("CONFIG SET maxclients 2");
    try (RespTestClient thirdClient = new RespTestClient(engine.getPort())) {
      assertThat(thirdClient.readReply()).isEqualTo("-ERR max number of clients reached");
      assertThat(thirdClient.readReply()).isEqualTo("closed");
    }
  }

  @Test
  void closesAnIdleClientButNotABlockedOne() {
    runTranscript(
        "2: BLPOP q 0 -> waits\nCONFIG SET timeout 1\n1: -> closed\n3: RPUSH q a\n2: -> [q, a]");
  }

  @Test
  void closesASubscriberOverItsOutputBufferLimit() {
    runTranscript("CONFIG SET client-output-buffer-limit \"pubsub 1mb 0 0\"\n2: SUBSCRIBE c");
    String message = "m".repeat(200_000);
    TranscriptRunner.waitUntil(() -> client.callCommand("PUBLISH", "c", message).equals(":0"));
    assertThat(client.getInfoField("client_output_buffer_limit_disconnections")).isEqualTo("1");
  }

  @Test
  void closesAnUnauthenticatedClientWithUnsentReplies() {
    runTranscript("CONFIG SET requirepass secret");
    try (RespTestClient unauthenticatedClient = new RespTestClient(engine.getPort())) {
      // The errors total 11 MB: more than the socket buffers, and less than every other limit.
      unauthenticatedClient.writeRawBytes(("a " + "x".repeat(120) + "\n").repeat(60_000));
      TranscriptRunner.waitUntil(
          () -> !client.getInfoField("client_output_buffer_limit_disconnections").equals("0"));
    } catch (UncheckedIOException alreadyClosed) {
      // The counter asserted below verifies the cause.
    }
    runTranscript("until INFO stats -> ...client_output_buffer_limit_disconnections:1...");
  }

  @Test
  void evictsEvalScriptsButKeepsLoadedScripts() {
    String loadedScriptSha = client.callCommand("SCRIPT", "LOAD", "return 'kept'");
    for (int i = 0; i < 600; i++) {
      evalScript("return " + i);
    }
    assertThat(client.getInfoField("number_of_cached_scripts")).isEqualTo("501");
    runTranscript("EVALSHA " + loadedScriptSha + " 0 -> kept");
  }

  @Test
  void closesAClientWhoseRequestExceedsTheLimit() {
    runTranscript("CONFIG SET client-query-buffer-limit 1mb");
    transcript
        .getClient(2)
        .writeRawBytes("*2\r\n$4\r\nECHO\r\n$2000000\r\n" + "x".repeat(1_048_577));
    runTranscript(
        "2: -> closed\nCONFIG SET proto-max-bulk-len 1mb\nraw \"*1\\r\\n$1048577\\r\\n\" -> -ERR Protocol error: invalid bulk length");
  }

  @ParameterizedTest
  @ValueSource(strings = {"volatile-lru", "volatile-ttl", "volatile-random"})
  void volatilePolicyEvictsOnlyKeysWithAnExpiry(String policy) {
    client.callCommand("EVAL", FILL_SCRIPT, "0", "kept");
    String limit = "" + (Long.parseLong(client.getInfoField("used_memory")) + 1000);
    client.callCommand("EVAL", FILL_SCRIPT, "0", "volatile", "EX", "1000");
    runTranscript("CONFIG SET maxmemory-policy " + policy + " maxmemory " + limit);
    assertThat(client.callCommandForItems("KEYS", "volatile*")).hasSizeLessThan(10);
    runTranscript("CONFIG SET maxmemory 1000\nSET k v -> -OOM...\nDBSIZE -> :3000");
    restartEngine();
    runTranscript("DBSIZE -> :3000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"allkeys-lru", "volatile-ttl"})
  void evictsIdleOrSoonExpiringKeysFirst(String policy) {
    client.callCommand("EVAL", FILL_SCRIPT, "0", "recent", "EX", "9000");
    evalScript(
        "local dump = redis.call('DUMP', 'recent1') for i = 1, 3000 do redis.call('RESTORE', 'stale' .. i, 900000, dump, 'IDLETIME', 500) end");
    runTranscript(
        "CONFIG SET maxmemory-policy "
            + policy
            + " maxmemory "
            + Long.parseLong(client.getInfoField("used_memory")) * 3 / 4);
    assertThat(client.callCommandForItems("KEYS", "recent*")).hasSizeGreaterThan(2950);
    assertThat(client.callCommandForItems("KEYS", "stale*")).hasSizeLessThan(1700);
  }

  @Test
  void expiresKeysThatAreNeverAccessed() {
    client.callCommand("EVAL", FILL_SCRIPT, "0", "k", "PX", "1");
    runTranscript("until DBSIZE -> :0");
  }

  @Test
  void scanReturnsEveryPersistentKeyWhileTheTableResizes() {
    client.callCommand("EVAL", FILL_SCRIPT, "0", "persistent");
    Set<Object> scannedKeys = new HashSet<>();
    String cursor = "0";
    for (int step = 0; step == 0 || !cursor.equals("0"); step++) {
      List<Object> page =
          client.callCommandForItems("SCAN", cursor, "MATCH", "persistent*", "COUNT", "300");
      cursor = page.getFirst().toString();
      scannedKeys.addAll(((RespTestClient.Aggregate) page.get(1)).items());
      evalScript(
          "for i = 1, 3000 do redis.call('"
              + (step % 8 < 4 ? "INCR" : "DEL")
              + "', i .. ':"
              + step % 4
              + "') end");
    }
    assertThat(scannedKeys).hasSize(3000);
  }

  @Test
  void rejectsOversizedAllocationsOnASmallHeapAndKeepsServing(@TempDir Path smallHeapDirectory)
      throws IOException {
    try (ServerProcess smallHeapEngine =
            ServerProcess.startEngine(
                List.of("-Xmx64m", "-XX:TieredStopAtLevel=1"),
                smallHeapDirectory,
                "--appendfsync",
                "no");
        TranscriptRunner clients = new TranscriptRunner(smallHeapEngine.port)) {
      for (int clientNumber = 2; clientNumber <= 9; clientNumber++) {
        clients.getClient(clientNumber).writeRawBytes("*2000000000\r\n$500000000\r\nabc");
      }
      clients.runLines(
          """
          SETRANGE k 500000000 x -> -OOM...
          SADD s a
          SRANDMEMBER s -2000000000 -> -OOM...
          EVAL "return ('x'):rep(2^30)" 0 -> -ERR not enough memory...
          EVAL "local t = {} while true do t = {t, {}} end" 0 -> -OOM...
          EVAL "return 1" 0 -> :1""");
      RespTestClient writer = clients.getClient(1);
      int batchCount = 0;
      while (writer.callCommand("EVAL", FILL_SCRIPT, "0", "k" + batchCount + ":").equals("nil")) {
        batchCount++;
      }
      assertThat(batchCount).isGreaterThan(10);
      clients.runLines("SET k v -> -OOM...\nSTRLEN k0:1 -> :200\nFLUSHALL\nSET k v");
    }
  }

  @Test
  void closesAConnectionThatSendsAnHttpRequest() {
    runTranscript(
        "2: raw \"POST / HTTP/1.1\\r\\nHost: x\\r\\n\\r\\nSET k v\\r\\n\" -> closed\nGET k -> nil");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"os", "io", "require", "dofile", "loadfile", "debug", "package", "print", "java"})
  void hidesUnsafeGlobalsFromScripts(String name) {
    assertThat(evalScript("return " + name)).contains("nonexistent global variable '" + name + "'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "local function f() return f() end return f()",
        "return ('a'):rep(100):find(('a*'):rep(30) .. 'b')",
        "coroutine.wrap(function() repeat pcall(error) until false end)()"
      })
  void killsANonTerminatingScript(String script) {
    runTranscript("CONFIG SET busy-reply-threshold 1");
    transcript.getClient(2).sendCommand(List.of("EVAL", script, "0"));
    runTranscript(
        "until SCRIPT KILL -> +OK\n2: -> -ERR Script killed...\nEVAL \"return 1\" 0 -> :1");
  }
}
