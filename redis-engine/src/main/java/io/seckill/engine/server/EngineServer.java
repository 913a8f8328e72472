package io.seckill.engine.server;

import static java.util.Objects.requireNonNull;

import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.channel.nio.AbstractNioChannel;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.concurrent.FastThreadLocalThread;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.config.EngineConfig;
import io.seckill.engine.keyspace.ExpiredKeySweeper;
import io.seckill.engine.keyspace.Keyspace;
import io.seckill.engine.keyspace.KeyspaceDatabase;
import io.seckill.engine.logging.EngineLog;
import io.seckill.engine.protocol.ReplyBuffer;
import io.seckill.engine.script.ScriptCommands;
import io.seckill.engine.storage.PersistenceManager;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Wires the engine's components and manages their lifecycle. All are confined to one event loop
 * thread, which reads the sockets, executes the commands and writes the log. Other threads may call
 * only {@link #getPort}, {@link #requestStop} and {@link #awaitStop}.
 */
public final class EngineServer {

  private static final int TICK_MILLIS = 100;

  /** Sized for a script's maximum recursion depth. Untouched stack pages use no memory. */
  private static final long STACK_BYTES = 256L << 20;

  final ServerContext context = new ServerContext(this);
  final EngineConfig config;
  final Keyspace keyspace;
  public final CommandTable commandTable = new CommandTable();
  final CommandDispatcher dispatcher;
  final BlockedClients blockedClients;
  final PersistenceManager storage;
  final ScriptCommands scripts;

  final String runId = HexFormat.of().formatHex(new SecureRandom().generateSeed(20));
  final long startedAtMillis = System.currentTimeMillis();
  final Map<Long, ClientSession> clients = new LinkedHashMap<>();
  final ServerStats stats = new ServerStats();
  final TransactionCommands transactions = new TransactionCommands(this);
  final MonitorFeed monitors = new MonitorFeed(this);
  final SlowLog slowLog = new SlowLog();
  final OutputBufferLimiter outputLimiter = new OutputBufferLimiter(clients.values());
  final PubSubCommands pubSub;
  final ClientTracking tracking;
  final MemoryLimiter memoryLimiter;
  final ClientPause clientPause;
  final GroupCommitCycle commitCycle;

  private final NioEventLoopGroup eventLoopGroup;
  private final EventLoop eventLoop;
  private final ListeningSockets listeners = new ListeningSockets();
  private final ExpiredKeySweeper sweeper;
  private volatile boolean stopping;
  private volatile boolean stoppedCleanly;
  private boolean saveOnStop = true;
  private boolean scriptAborted;
  private boolean sweepPending;
  private long tickCount;

  private EngineServer(EngineConfig config) {
    this.config = config;
    keyspace = new Keyspace((int) config.getLong("databases"), new KeyspaceEventDispatcher(this));
    scripts = new ScriptCommands(context);
    // Created before the event loop, so that a failure leaks no thread.
    storage = new PersistenceManager(context, scripts.functions);
    ThreadFactory threadFactory =
        task -> new FastThreadLocalThread(null, task, "engine", STACK_BYTES);
    eventLoopGroup = new NioEventLoopGroup(1, threadFactory);
    eventLoopGroup.setIoRatio(100);
    eventLoop = eventLoopGroup.next();
    dispatcher = new CommandDispatcher(this, keyspace);
    memoryLimiter = new MemoryLimiter(keyspace, config);
    sweeper = new ExpiredKeySweeper(keyspace);
    blockedClients = new BlockedClients(this, eventLoop);
    clientPause = new ClientPause(this, eventLoop);
    commitCycle = new GroupCommitCycle(this, eventLoop);
    pubSub = new PubSubCommands(this);
    tracking = new ClientTracking(this);
  }

  public static EngineServer start(EngineConfig config) {
    EngineServer server = new EngineServer(config);
    try {
      CommandRegistrar.registerCommands(server);
      server.listeners.bindAddresses(server, server.eventLoop);
      server.eventLoop.submit(server::loadDataAndAcceptClients).syncUninterruptibly();
      return server;
    } catch (RuntimeException failure) {
      server.shutDownLoop();
      server.awaitStop();
      server.storage.close();
      throw failure;
    }
  }

  private void loadDataAndAcceptClients() {
    config.applyChanges(Map.of("port", Integer.toString(getPort())));
    storage.loadData();
    listeners.startAccepting();
    var unused =
        eventLoop.scheduleWithFixedDelay(
            this::runPeriodicTasks, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
  }

  public int getPort() {
    return listeners.getPort();
  }

  private void runPeriodicTasks() {
    try {
      if (!sweepPending) {
        sweepExpiredKeys();
      }
      if (++tickCount % (1000 / TICK_MILLIS) == 0 && !stopping) {
        dispatcher.refreshClock();
        stats.updatePerSecondStats(keyspace.getUsedBytes());
        storage.runPerSecondTasks();
        closeIdleClients();
      }
    } catch (RuntimeException | OutOfMemoryError failure) {
      EngineLog.logError("A periodic task failed", failure);
    }
  }

  private void sweepExpiredKeys() {
    dispatcher.refreshClock();
    sweepPending = !stopping && !clientPause.isActive() && sweeper.removeExpiredKeys();
    commitCycle.scheduleCycle();
    if (sweepPending) {
      var unused = eventLoop.schedule(this::sweepExpiredKeys, 1, TimeUnit.MILLISECONDS);
    }
  }

  private void closeIdleClients() {
    long idleTimeoutMillis = 1000 * config.getLong("timeout");
    for (ClientSession client : clients.values()) {
      ClientConnection connection = requireNonNull(client.connection);
      boolean exemptFromIdleTimeout =
          client.blockedCall != null
              || client.pausedCommand != null
              || client.isSubscriber()
              || client.monitoring;
      if (idleTimeoutMillis > 0
          && !exemptFromIdleTimeout
          && keyspace.nowMillis - client.lastActiveAtMillis > idleTimeoutMillis) {
        connection.close();
      }
      connection.enforceOutputLimit();
    }
  }

  boolean isAuthenticated(ClientSession client) {
    return client.authenticated || config.password.isEmpty();
  }

  /** Sends an out-of-band message to {@code client}. */
  void sendPushMessage(ClientSession client, Consumer<ReplyBuffer> message) {
    if (client.closing) {
      return;
    }
    ClientConnection connection = requireNonNull(client.connection);
    ReplyBuffer out =
        client.equals(dispatcher.currentClient) ? client.deferredMessages : client.out;
    out.setResp3(client.out.isResp3());
    message.accept(out);
    connection.scheduleFlush();
    connection.enforceOutputLimit();
  }

  /** Cancels the client's transaction, blocking call, subscriptions, monitoring and tracking. */
  void releaseClientState(ClientSession client) {
    transactions.discardTransaction(client);
    blockedClients.cancelBlockedCall(client);
    pubSub.unsubscribeAll(client);
    monitors.removeClient(client);
    tracking.stopTracking(client);
  }

  void removeClient(ClientSession client) {
    releaseClientState(client);
    clients.remove(client.id);
  }

  /** Notifies watching, blocked and tracking clients before {@code db} is swapped or flushed. */
  void notifyDatabaseReplaced(KeyspaceDatabase db, KeyspaceDatabase replacement) {
    if (db.getTable().size() + replacement.getTable().size() > 0) {
      tracking.invalidateAllKeys();
    }
    for (DatabaseKey key :
        Stream.concat(
                transactions.getWatchedKeys().stream(), blockedClients.getAwaitedKeys().stream())
            .toList()) {
      if (key.db() == db.getId()
          && (db.containsKey(key.getKeyBytes()) || replacement.containsKey(key.getKeyBytes()))) {
        transactions.onKeyModified(key.db(), key.getKeyBytes());
        blockedClients.onKeyModified(key.db(), key.getKeyBytes());
      }
    }
  }

  /**
   * Serves other clients, mostly with {@code BUSY}, during a long-running script. The event loop is
   * not reentrant, so this polls the sockets directly.
   */
  void serveClientsWhileBusy() {
    Predicate<ClientConnection> isOtherClient =
        connection ->
            !connection.isProcessingInput()
                && !connection.client.equals(dispatcher.currentClient)
                && !connection.client.isSubscriber()
                && !connection.client.monitoring;
    List<Channel> channels = new ArrayList<>(listeners.channels);
    clients.values().stream()
        .map(client -> requireNonNull(client.connection))
        .filter(isOtherClient)
        .forEach(connection -> channels.add(connection.channel));
    for (Channel channel : channels) {
      if (channel.isActive()) {
        ((AbstractNioChannel) channel).unsafe().read();
      }
    }
    commitCycle.commitLogAndFlushReplies(isOtherClient);
  }

  boolean isStopping() {
    return stopping;
  }

  /** Records that shutdown interrupted a script, whose partial writes must not be persisted. */
  void markScriptAborted() {
    scriptAborted = true;
  }

  boolean isScriptAborted() {
    return scriptAborted;
  }

  void stopWithoutSaving() {
    saveOnStop = false;
    requestStop();
  }

  public synchronized void requestStop() {
    if (!stopping) {
      stopping = true;
      eventLoop.execute(this::stop);
    }
  }

  private void stop() {
    try {
      if (!scriptAborted) {
        commitCycle.commitLogAndFlushReplies(connection -> true);
      }
      stoppedCleanly =
          !saveOnStop
              || (scriptAborted ? storage.skipSaveOnShutdown() : storage.saveOnShutdown(false));
      stoppedCleanly = storage.close() && stoppedCleanly;
    } finally {
      shutDownLoop();
    }
  }

  private void shutDownLoop() {
    var unused = eventLoopGroup.shutdownGracefully(0, 1, TimeUnit.SECONDS);
  }

  public boolean awaitStop() {
    eventLoopGroup.terminationFuture().awaitUninterruptibly();
    return stoppedCleanly;
  }
}
