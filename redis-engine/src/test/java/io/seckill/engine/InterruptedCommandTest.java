package io.seckill.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.config.EngineConfigReader;
import io.seckill.engine.server.EngineServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Injects a shutdown or a failure during a command, through commands that the test registers. */
class InterruptedCommandTest {
  @TempDir Path directory;
  private EngineServer server;
  private TranscriptRunner clients;

  private void startServer(String appendOnly) {
    server =
        EngineServer.start(
            EngineConfigReader.readConfig(
                "--port", "0", "--dir", directory.toString(), "--appendonly", appendOnly));
    server.commandTable.addCommand("sigterm", 1, this::handleSigterm);
    server.commandTable.addWriteCommand("setandfail", 3, this::handleSetAndFail);
    clients = new TranscriptRunner(server.getPort());
  }

  private void handleSigterm(CommandCall call) {
    server.requestStop();
    call.out.writeOk();
  }

  private void handleSetAndFail(CommandCall call) {
    server.commandTable.findCommand(new byte[] {'s', 'e', 't'}).handler.execute(call);
    throw new OutOfMemoryError();
  }

  @AfterEach
  void stopServer() {
    clients.close();
    server.requestStop();
    server.awaitStop();
  }

  @Test
  void shutdownWaitsForARunningScriptAndThenSaves() {
    startServer("no");
    clients.runLines(
        """
        CONFIG SET busy-reply-threshold 600000
        SET a 1
        EVAL "redis.call('SIGTERM') for i = 1, 1e5 do end return redis.call('INCR', 'b')" 0 -> :1""");
    assertThat(server.awaitStop()).isTrue();
    stopServer();
    startServer("no");
    clients.runLines("MGET a b -> [1, 1]");
  }

  @Test
  void shutdownReportsFailureIfAnEndlessScriptPreventsTheSave() {
    startServer("no");
    clients.runLines(
        """
        CONFIG SET busy-reply-threshold 1
        SET a 1
        EVAL "redis.call('SIGTERM') while true do end" 0 -> closed""");
    assertThat(server.awaitStop()).isFalse();
  }

  @Test
  void rejectsWritesAfterAnUnloggedChangeUntilASnapshotIsWritten() throws IOException {
    startServer("yes");
    Path blockingDirectory = Files.createDirectories(directory.resolve("engine.tmp/child"));
    clients.runLines(
        """
        MULTI
        SETANDFAIL n 5
        INCR n
        EXEC -> [-OOM..., -MISCONF...]
        until INFO persistence -> ...aof_last_bgrewrite_status:err...
        INCR n -> -MISCONF...""");
    Files.delete(blockingDirectory);
    Files.delete(blockingDirectory.getParent());
    clients.runLines("BGREWRITEAOF -> ...\nuntil INCR n -> :6");
    stopServer();
    startServer("yes");
    clients.runLines("GET n -> 6");
  }
}
