package io.seckill.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.engine.config.EngineStartupException;
import io.seckill.engine.keyspace.Keyspace;
import io.seckill.engine.keyspace.KeyspaceListener;
import io.seckill.engine.lua.LuaException;
import io.seckill.engine.lua.ScriptAbortedError;
import io.seckill.engine.lua.library.LuaSandbox;
import io.seckill.engine.protocol.ArgumentQuoting;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.RespRequestParser;
import io.seckill.engine.rdb.RdbFile;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Applies seeded mutations to valid input. Each parser must accept it or reject it with its
 * declared error.
 */
class EngineFuzzTest extends EmbeddedEngineFixture {
  private static final int ROUND_COUNT = Integer.getInteger("engine.fuzz", 10_000);

  private final Random random = new Random(Long.getLong("engine.seed", 1));

  private byte[] mutateBytes(byte[] validBytes) {
    StringBuilder text = new StringBuilder(ByteStrings.toLatin1(validBytes));
    for (int remainingMutations = random.nextInt(1, 4);
        remainingMutations > 0 && !text.isEmpty();
        remainingMutations--) {
      int offset = random.nextInt(text.length());
      int end = Math.min(text.length(), offset + random.nextInt(1, 9));
      switch (random.nextInt(7)) {
        case 0 -> text.delete(offset, end);
        case 1 -> text.insert(random.nextInt(text.length()), text.substring(offset, end));
        case 2 ->
            text.replace(
                offset,
                end,
                "\u00ff\0\u0080\u00819-"
                    .substring(random.nextInt(6))
                    .substring(0, 1)
                    .repeat(end - offset));
        case 3 -> text.setCharAt(offset, (char) (text.charAt(offset) ^ (1 << random.nextInt(8))));
        case 4 -> text.setLength(random.nextInt(4) == 0 ? offset : text.length());
        default -> text.setCharAt(offset, (char) random.nextInt(256));
      }
    }
    return ByteStrings.of(text.toString());
  }

  @Test
  void parsesRequestsIndependentlyOfFragmentation() {
    RandomRedisCommandGenerator commands = new RandomRedisCommandGenerator(1);
    for (int round = 0; round < ROUND_COUNT; round++) {
      List<String> command = commands.generateCommand();
      String inline =
          command.stream()
              .map(ArgumentQuoting::quoteArgument)
              .collect(Collectors.joining(" ", "", "\r\n"));
      byte[] validBytes = ByteStrings.of(RespTestClient.encodeCommand(command) + inline);
      assertThat(parseInFragments(validBytes, 7)).containsExactly(command, command);
      byte[] mutatedBytes = mutateBytes(validBytes);
      assertThat(parseInFragments(mutatedBytes, 5))
          .isEqualTo(parseInFragments(mutatedBytes, Integer.MAX_VALUE));
    }
  }

  private List<Object> parseInFragments(byte[] stream, int maxFragmentBytes) {
    RespRequestParser parser = new RespRequestParser();
    List<Object> parsedCommands = new ArrayList<>();
    try {
      for (int offset = 0, fragmentBytes; offset < stream.length; offset += fragmentBytes) {
        fragmentBytes = Math.min(stream.length - offset, random.nextInt(1, maxFragmentBytes));
        parser.appendInput(ByteBuffer.wrap(stream, offset, fragmentBytes));
        for (byte[][] args; (args = parser.parseNextCommand(true, 1 << 29)) != null; ) {
          parsedCommands.add(Stream.of(args).map(ByteStrings::toLatin1).toList());
        }
        assertThat(parser.getPendingBytes()).isLessThan(10L * stream.length);
      }
    } catch (RedisCommandException rejection) {
      parsedCommands.add(rejection.getReply());
    }
    return parsedCommands;
  }

  @Test
  void loadsACorruptDumpOrRejectsItWithTheOffset() throws IOException {
    fuzzDump(createDump(client, dataDirectory));
  }

  /** Redis writes packed and compressed forms that this engine only reads. */
  @Tag("outside")
  @Test
  void loadsACorruptRedisDumpOrRejectsItWithTheOffset(@TempDir Path redisDirectory)
      throws IOException {
    try (ServerProcess redis = ServerProcess.startRedis(ServerProcess.REDIS_72, redisDirectory);
        RespTestClient redisClient = new RespTestClient(redis.port)) {
      fuzzDump(createDump(redisClient, redisDirectory));
    }
  }

  private static byte[] createDump(RespTestClient server, Path directory) throws IOException {
    List.of(
            "SET text " + "ab".repeat(40) + " EX 99999",
            "SET number 70000",
            "RPUSH list a 1 -300 70000 9999999999",
            "SADD ints 1 -2 70000",
            "SADD set a b",
            "HSET hash f v n 5",
            "ZADD zset 1.5 a 2 b",
            "XADD stream 1-1 f v",
            "XADD stream 2-1 f w",
            "XADD stream 3-0 g x h y",
            "XDEL stream 2-1",
            "XGROUP CREATE stream g 0",
            "XREADGROUP GROUP g u STREAMS stream >",
            "SAVE")
        .forEach(server::callCommand);
    return Files.readAllBytes(directory.resolve("dump.rdb"));
  }

  private void fuzzDump(byte[] validBytes) throws IOException {
    KeyspaceListener noOpListener =
        (KeyspaceListener)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {KeyspaceListener.class},
                (self, method, args) -> null);
    int loadedCount = 0;
    for (int round = 0; round < ROUND_COUNT; round++) {
      // A zero checksum is not verified, so the mutation reaches the value decoders.
      byte[] body = mutateBytes(Arrays.copyOf(validBytes, validBytes.length - 8));
      Path file =
          Files.write(
              dataDirectory.resolve("corrupt.rdb"),
              Arrays.copyOf(body, body.length + 8),
              StandardOpenOption.CREATE_NEW);
      Keyspace keyspace = new Keyspace(2, noOpListener);
      try {
        RdbFile.readSnapshot(file, keyspace, library -> {});
        RdbFile.writeSnapshot(keyspace.snapshotTables(), List.of(), (bytes, offset, length) -> {});
        loadedCount++;
      } catch (EngineStartupException rejection) {
        assertThat(rejection.getMessage()).contains("corrupt.rdb at offset ");
      }
      Files.delete(file);
    }
    assertThat(loadedCount).isBetween(1, ROUND_COUNT / 2);
  }

  @Test
  void runsAMutatedScriptOrRaisesALuaError() {
    List<String> scripts =
        RandomRedisCommandGenerator.readResourceLines("scripts.txt").stream()
            .filter(script -> !script.matches(".*(0000|f\\(\\) end).*"))
            .toList();
    LuaSandbox sandbox =
        new LuaSandbox(
            () -> {
              throw new ScriptAbortedError("too long");
            });
    int successCount = 0;
    for (int round = 0; round < ROUND_COUNT; round++) {
      String source =
          ByteStrings.toLatin1(
              mutateBytes(ByteStrings.of(scripts.get(random.nextInt(scripts.size())))));
      try {
        sandbox.compileChunk(source, "@fuzz").call();
        successCount++;
      } catch (LuaException
          | ScriptAbortedError
          | RedisCommandException
          | StackOverflowError rejection) {
        // These are the four ways in which a script may fail.
      } catch (RuntimeException unexpectedException) {
        throw new AssertionError(source, unexpectedException);
      } finally {
        sandbox.resetState();
      }
    }
    assertThat(successCount).isPositive();
  }

  @Test
  void neverReportsAnInternalErrorForRandomArguments() {
    List<String> names =
        client.callCommandForItems("COMMAND", "LIST").stream()
            .map(Object::toString)
            .filter(
                name ->
                    !name.matches(
                        "shutdown|quit|monitor|.*subscribe|multi|b[lrz].*|wait.*|(client|config)\\|.*|.*save|bgrewriteaof|command|flush.*|set(range|bit)|bitfield|.rand.*"))
            .toList();
    RandomRedisCommandGenerator commands = new RandomRedisCommandGenerator(random.nextLong());
    restartEngine("--appendfsync", "no");
    for (int round = 0; round < ROUND_COUNT; round++) {
      List<String> args = commands.generateCommand();
      if (round % 2 == 0) {
        args.removeFirst();
        args.addAll(0, List.of(names.get(random.nextInt(names.size())).split("\\|", -1)));
      }
      assertThat(client.callCommand(args))
          .as("%s", args)
          .doesNotContain("internal error")
          .isNotEqualTo("closed")
          // MISCONF would mean that a command failed after it modified data.
          .doesNotStartWith("-MISCONF");
    }
  }
}
