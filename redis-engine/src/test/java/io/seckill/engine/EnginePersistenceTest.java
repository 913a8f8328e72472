package io.seckill.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the log and the snapshots, including truncation, corruption and disk failures. */
class EnginePersistenceTest extends EmbeddedEngineFixture {
  private Path getLogPath() {
    return dataDirectory.resolve("engine-000001.log");
  }

  @Test
  void discardsOnlyTheLastScriptWhenItsFrameIsTruncated() throws IOException {
    runTranscript("SET before 1");
    long validBytes = Files.size(getLogPath());
    evalScript("redis.call('SET', 'a', 1) redis.call('SET', 'b', 2)");
    byte[] logBytes = Files.readAllBytes(getLogPath());
    for (int length = (int) validBytes; length < logBytes.length; length += 3) {
      stopEngine();
      Files.write(getLogPath(), Arrays.copyOf(logBytes, length));
      startEngine();
      runTranscript("KEYS * -> [before]\nSET after 1");
      restartEngine();
      runTranscript("DBSIZE -> :2");
    }
  }

  @Test
  void treatsAZeroFilledTailAsTruncation() throws IOException {
    runTranscript("SET k v");
    stopEngine();
    Files.write(getLogPath(), new byte[4096], StandardOpenOption.APPEND);
    assertThatThrownBy(() -> startEngine("--aof-load-truncated", "no"))
        .hasMessageContaining("truncated");
    startEngine();
    runTranscript("GET k -> v");
  }

  @Test
  void failsStartupWithTheOffsetOfACorruptFrame() throws IOException {
    long firstFrameOffset = Files.size(getLogPath());
    runTranscript("SET a 1");
    long secondFrameOffset = Files.size(getLogPath());
    runTranscript("SET b 2");
    stopEngine();
    byte[] logBytes = Files.readAllBytes(getLogPath());
    for (int offset = (int) firstFrameOffset; offset < secondFrameOffset; offset += 2) {
      byte[] corruptedBytes = logBytes.clone();
      corruptedBytes[offset] ^= 0x10;
      Files.write(getLogPath(), corruptedBytes);
      assertThatThrownBy(this::startEngine)
          .hasMessageContaining("engine-000001.log is corrupt at offset " + firstFrameOffset);
      assertThat(getLogPath()).hasBinaryContent(corruptedBytes);
    }
  }

  @Test
  void compactsTheLogAutomatically() {
    runTranscript("CONFIG SET auto-aof-rewrite-min-size 100kb");
    evalScript("for i = 1, 30000 do redis.call('INCR', 'k') end");
    runTranscript("until INFO persistence -> ...aof_rewrites:1...\nINCR k");
    assertThat(getLogPath()).doesNotExist();
    assertThat(Long.parseLong(client.getInfoField("aof_current_size"))).isLessThan(1000);
    restartEngine();
    runTranscript("GET k -> 30001");
  }

  @Test
  void savesAPointInTimeSnapshotDuringWrites(@TempDir Path copyDirectory) throws IOException {
    String writeScript =
        """
        local n = redis.call('INCR', 'n')
        for i = 1, 50 do redis.call('SET', 'k' .. i * 997, n) redis.call('HSET', 'h', i * 997, n) end
        redis.call('RPUSH', 'l', n) redis.call('ZADD', 'z', n, n) redis.call('SADD', 's', n)
        redis.call('XADD', 'x', n, 'f', n) redis.call('APPEND', 't', '.')""";
    evalScript(
        "for i = 1, 200000 do redis.call('SET', 'k' .. i, 0) redis.call('HSET', 'h', i, 0) end");
    evalScript(writeScript);
    runTranscript("BGSAVE -> +Background saving started");
    do {
      evalScript(writeScript);
    } while (client.getInfoField("rdb_bgsave_in_progress").equals("1"));
    Files.copy(dataDirectory.resolve("dump.rdb"), copyDirectory.resolve("dump.rdb"));
    try (Engine restoredEngine = startEngineInDirectory(copyDirectory);
        TranscriptRunner snapshotClients = new TranscriptRunner(restoredEngine.getPort())) {
      snapshotClients.runLines(
          "GET n -> 1\nLLEN l -> :1\nZCARD z -> :1\nSCARD s -> :1\nXLEN x -> :1\nSTRLEN t -> :1");
      for (int i = 1; i <= 50; i++) {
        snapshotClients.runLines("GET k" + i * 997 + " -> 1\nHGET h " + i * 997 + " -> 1");
      }
    }
  }

  @Test
  void savesOnShutdownWithoutALogAndMigratesTheDumpToALog() {
    runTranscript("SET a 1\nCONFIG SET appendonly no\nSET b 2");
    restartEngine("--appendonly", "no");
    runTranscript("SET c 3\nSHUTDOWN NOSAVE -> closed");
    restartEngine();
    runTranscript("MGET a b c -> [1, 2, nil]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"always", "everysec", "no"})
  void replaysBlockingPopsAndExpirations(String fsyncPolicy) {
    restartEngine("--appendfsync", fsyncPolicy);
    runTranscript(
        """
        2: BLPOP a q 0 -> waits
        RPUSH q 1 2
        2: -> [q, 1]
        SET k 5 PX 1
        until GET k -> nil
        INCR k
        FUNCTION LOAD "#!lua name=l\\nredis.register_function('f', function() return 7 end)"
        """);
    restartEngine();
    runTranscript("LRANGE q 0 -1 -> [2]\nGET k -> 1\nTTL k -> :-1\nFCALL f 0 -> :7");
  }

  @Test
  void discardsTheWritesOfAScriptAbortedByShutdown() {
    runTranscript(
        """
        SET before 1
        CONFIG SET busy-reply-threshold 1
        2: EVAL "redis.call('SET', 'half', 1) while true do end" 0 -> nothing
        until SCRIPT KILL -> -UNKILLABLE...
        SHUTDOWN NOSAVE -> closed""");
    restartEngine();
    runTranscript("KEYS * -> [before]");
  }

  @Test
  void rejectsASecondProcessInTheSameDirectory() {
    assertThatThrownBy(
            () -> ServerProcess.startEngine(ServerProcess.FAST_STARTUP_FLAGS, dataDirectory))
        .hasMessageContaining("in use by another engine");
  }

  @Tag("outside")
  @Test
  void sendsNoReplyOrMessageWhenTheSyncFails() throws IOException {
    stopEngine();
    try (ServerProcess failingEngine =
            ServerProcess.startEngineWithFault(
                "fdatasync", "error=EIO:when=1..2", getLogPath().toRealPath());
        TranscriptRunner clients = new TranscriptRunner(failingEngine.port)) {
      clients.runLines(
          """
          2: BLPOP q 0 -> waits
          3: SUBSCRIBE c
          EVAL "redis.call('RPUSH', 'q', 1) redis.call('PUBLISH', 'c', 1)" 0 -> closed
          2: -> closed
          3: -> closed
          4: until SET k v -> +OK""");
    }
    startEngine();
    runTranscript("GET k -> v");
  }

  @Tag("outside")
  @Test
  void keepsTheWriteThatFillsTheDiskAndResumesWrites() throws IOException {
    stopEngine();
    // The first write is the log's signature.
    try (ServerProcess fullDiskEngine =
            ServerProcess.startEngineWithFault(
                "pwrite64", "error=ENOSPC:when=3", getLogPath().toRealPath());
        TranscriptRunner clients = new TranscriptRunner(fullDiskEngine.port)) {
      clients.runLines("SET a 1\nSET b 2\nuntil SET c 3 -> +OK");
      TranscriptRunner.waitUntil(
          () -> fullDiskEngine.outputAfterStartup.toString().contains("can be written again"));
      assertThat(dataDirectory.resolve("engine.spare")).isNotEmptyFile();
    }
    startEngine();
    runTranscript("MGET a b c -> [1, 2, 3]");
  }

  @Tag("outside")
  @Test
  void rejectsWritesOnAFullDiskAndKeepsAcknowledgedOnes() throws IOException {
    stopEngine();
    int acknowledgedCount = 0;
    try (ServerProcess fullDiskEngine =
            ServerProcess.startEngineWithFileLimit(12_000, dataDirectory);
        RespTestClient client = new RespTestClient(fullDiskEngine.port);
        TranscriptRunner otherClients = new TranscriptRunner(fullDiskEngine.port)) {
      while (client
          .callCommand("RPUSH", "l", "x".repeat(100_000))
          .equals(":" + (acknowledgedCount + 1))) {
        acknowledgedCount++;
      }
      otherClients.runLines(
          "SET k v -> -MISCONF Errors writing to the AOF file: ...\nINFO -> ...aof_last_write_status:err...");
    }
    startEngine();
    assertThat(acknowledgedCount).isGreaterThan(40);
    runTranscript("LLEN l -> :" + acknowledgedCount + "\nSET k v");
  }
}
