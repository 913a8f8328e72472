package io.seckill.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests replies, scripts and output buffers that exceed their fractions of a 64 MB heap. */
class EngineSmallHeapTest {
  @TempDir Path directory;

  private ServerProcess startSmallHeapEngine() throws IOException {
    return ServerProcess.startEngine(List.of("-Xmx64m", "-XX:TieredStopAtLevel=1"), directory);
  }

  private void runTranscriptAfterRestart(String lines) {
    try (Engine engine = EmbeddedEngineFixture.startEngineInDirectory(directory);
        TranscriptRunner clients = new TranscriptRunner(engine.getPort())) {
      clients.runLines(lines);
    }
  }

  @Test
  void appliesAndLogsWritesAtomicallyWhenABufferOverflows() throws IOException {
    try (ServerProcess smallHeapEngine = startSmallHeapEngine();
        TranscriptRunner clients = new TranscriptRunner(smallHeapEngine.port)) {
      clients.runLines(
          """
          EVAL "for i = 1, 120 do redis.call('SADD', 's', ('x'):rep(1e5) .. i) end" 0 -> nil
          SMEMBERS s -> -OOM...
          2: SPOP s 1000 -> closed
          EXISTS s -> :0
          SETRANGE big 999999 x
          EVAL "local t = {redis.call('GET', 'big')} t[2] = t t[3] = t return t" 0 -> -OOM...
          3: MULTI
          3: INCR n
          3: EVAL "redis.call('INCR', 'n') local v = ('x'):rep(4e6) return {v, v, v}" 0
          3: INCR n
          3: EXEC -> closed
          GET n -> 3
          EVAL "local v = ('x'):rep(1e5) for i = 1, 150 do redis.call('SET', 'k', v) redis.call('INCR', 'm') end" 0 -> nil
          """);
    }
    runTranscriptAfterRestart("EXISTS s -> :0\nMGET n m -> [3, 150]");
    try (FileChannel log =
        FileChannel.open(directory.resolve("engine-000001.log"), StandardOpenOption.WRITE)) {
      log.truncate(log.size() - 1);
    }
    runTranscriptAfterRestart("MGET n m k -> [3, nil, nil]");
  }

  @Test
  void limitsTotalOutputBuffersAndTheScriptCache() throws IOException {
    try (ServerProcess smallHeapEngine = startSmallHeapEngine();
        TranscriptRunner clients = new TranscriptRunner(smallHeapEngine.port)) {
      RespTestClient readingClient = clients.getClient(1);
      readingClient.callCommand("SETRANGE big 9999999 x");
      for (int clientNumber = 2; clientNumber <= 9; clientNumber++) {
        clients.getClient(clientNumber).writeRawBytes("INCR requests\r\nGET big\r\nQUIT\r\n");
        clients.runLines("until GET requests -> " + (clientNumber - 1));
      }
      assertThat(
              Integer.parseInt(
                  readingClient.getInfoField("client_output_buffer_limit_disconnections")))
          .isBetween(1, 6);
      assertThat(readingClient.callCommand("SCRIPT", "LOAD", "return 1 --" + "x".repeat(300_000)))
          .startsWith("-OOM the script cache is full");
    }
  }
}
