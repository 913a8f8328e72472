package io.seckill.engine.server;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandSession;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.config.EngineConfig;
import io.seckill.engine.keyspace.Keyspace;
import io.seckill.engine.keyspace.KeyspaceDatabase;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.ReplyBuffer;
import io.seckill.engine.script.ScriptHost;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Exposes the server to commands, scripts and the log replay. It is the only implementation of its
 * interfaces, so calls through them stay monomorphic.
 */
final class ServerContext implements ScriptHost {
  private final EngineServer server;

  ServerContext(EngineServer server) {
    this.server = server;
  }

  @Override
  public Keyspace getKeyspace() {
    return server.keyspace;
  }

  @Override
  public EngineConfig getConfig() {
    return server.config;
  }

  @Override
  public long getMaxStringBytes() {
    return server.keyspace.replaying ? Integer.MAX_VALUE : server.config.maxBulkBytes;
  }

  @Override
  public boolean isScriptRunning() {
    return server.scripts.isRunning();
  }

  @Override
  public boolean blockClient(CommandCall call, List<byte[]> keys, String type, long timeoutMillis) {
    return server.blockedClients.blockClient(call, keys, type, timeoutMillis);
  }

  @Override
  public void notifyDatabaseReplaced(KeyspaceDatabase db, KeyspaceDatabase replacement) {
    server.notifyDatabaseReplaced(db, replacement);
  }

  @Override
  public CommandTable getCommandTable() {
    return server.commandTable;
  }

  @Override
  public CommandSession createInternalSession() {
    return new ClientSession(0, server.keyspace, null);
  }

  @Override
  public void executeCommand(CommandCall call) {
    server.dispatcher.executeCommand(call);
  }

  @Override
  public void writeError(ReplyBuffer out, String error) {
    server.dispatcher.writeError(out, error);
  }

  @Override
  public void decrementErrorCount(String error) {
    server.stats.countError(error, -1);
  }

  @Override
  public boolean wasMemoryFull() {
    return server.dispatcher.wasMemoryFull();
  }

  @Override
  public @Nullable RedisCommandException findWriteRejection(RedisCommand command) {
    return server.storage.findRejection(true, command);
  }

  @Override
  public void serveClientsWhileBusy() {
    server.serveClientsWhileBusy();
  }

  @Override
  public boolean isStopping() {
    return server.isStopping();
  }

  @Override
  public void markScriptAborted() {
    server.markScriptAborted();
  }
}
