package io.seckill.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sends {@code kill -9} during writes and continuous log compaction. */
class EngineCrashTest {
  private static final int ROUND_COUNT = Integer.getInteger("engine.kills", 6);
  private static final int MAX_EXTRA_ROUNDS = 40;
  private static final int WRITER_COUNT = 4;
  private static final String INCREMENT_SCRIPT =
      "local n = redis.call('INCR', KEYS[1]) redis.call('RPUSH', KEYS[1] .. ':list', n) return n";

  @TempDir Path directory;
  private final long[] acknowledgedCounts = new long[WRITER_COUNT];
  private final AtomicInteger replyCount = new AtomicInteger();

  @Test
  void keepsAcknowledgedWritesAndAtomicityAcrossKills() throws Exception {
    Random random = new Random(5);
    int killsDuringCompaction = 0;
    int round = 0;
    // A compaction can end just before the kill, so rounds continue until a kill interrupts one.
    for (;
        round < ROUND_COUNT
            || (killsDuringCompaction == 0 && round < ROUND_COUNT + MAX_EXTRA_ROUNDS);
        round++) {
      List<Future<?>> writers = new ArrayList<>();
      try (ExecutorService executor = Executors.newCachedThreadPool();
          ServerProcess engine =
              ServerProcess.startEngine(ServerProcess.FAST_STARTUP_FLAGS, directory);
          RespTestClient client = new RespTestClient(engine.port)) {
        assertRecoveredData(client, round);
        if (round == 0) {
          // Enough keys to make a compaction slow.
          client.callCommand(
              "EVAL", "for i = 1, 100000 do redis.call('SET', 'filler:' .. i, i) end", "0");
        }
        replyCount.set(0);
        IntStream.range(0, WRITER_COUNT)
            .forEach(
                writerId ->
                    writers.add(executor.submit(() -> writeUntilKilled(engine.port, writerId))));
        int repliesBeforeKill = random.nextInt(20, 600);
        while (replyCount.get() < repliesBeforeKill
            || (round % 2 == 0 && !Files.exists(directory.resolve("engine.tmp")))) {
          client.callCommand(round % 4 == 3 ? "PING" : "BGREWRITEAOF");
        }
      }
      for (Future<?> writer : writers) {
        writer.get();
      }
      killsDuringCompaction += Files.exists(directory.resolve("engine.tmp")) ? 1 : 0;
    }
    try (Engine engine = EmbeddedEngineFixture.startEngineInDirectory(directory);
        RespTestClient client = new RespTestClient(engine.getPort())) {
      assertRecoveredData(client, round);
    }
    System.out.printf(
        "%d kills, %d during a compaction, %d writes acknowledged%n",
        round, killsDuringCompaction, LongStream.of(acknowledgedCounts).sum());
    assertThat(killsDuringCompaction).isPositive();
  }

  private void assertRecoveredData(RespTestClient client, int round) {
    assertThat(client.callCommand("EXISTS filler:1 filler:100000"))
        .isEqualTo(round == 0 ? ":0" : ":2");
    for (int writerId = 0; writerId < WRITER_COUNT; writerId++) {
      long count = Long.parseLong(client.callCommand("INCRBY w" + writerId + " 0").substring(1));
      assertThat(count)
          .as("round %d", round)
          .isBetween(acknowledgedCounts[writerId], acknowledgedCounts[writerId] + 1);
      assertThat(client.callCommandForItems("LRANGE", "w" + writerId + ":list", "0", "-1"))
          .isEqualTo(LongStream.rangeClosed(1, count).mapToObj(Long::toString).toList());
      acknowledgedCounts[writerId] = count;
    }
  }

  private void writeUntilKilled(int port, int writerId) {
    try (RespTestClient client = new RespTestClient(port)) {
      while (true) {
        long nextValue = acknowledgedCounts[writerId] + 1;
        String reply =
            writerId % 2 == 0
                ? client.callCommand("EVAL", INCREMENT_SCRIPT, "1", "w" + writerId)
                : runTransaction(client, writerId, nextValue);
        if (reply.equals("closed")) {
          return;
        }
        assertThat(reply).contains(":" + nextValue);
        acknowledgedCounts[writerId] = nextValue;
        replyCount.incrementAndGet();
      }
    } catch (UncheckedIOException connectionClosed) {
      // Equivalent to the reply "closed".
    }
  }

  private static String runTransaction(RespTestClient client, int writerId, long nextValue) {
    List.of("MULTI", "INCR w" + writerId, "RPUSH w" + writerId + ":list " + nextValue)
        .forEach(client::callCommand);
    return client.callCommand("EXEC");
  }
}
