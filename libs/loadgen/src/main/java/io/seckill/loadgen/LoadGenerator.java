package io.seckill.loadgen;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link LoadPlan} on one thread. It shares the CPU with the system under test, so it
 * supports only keep-alive HTTP/1.1 responses with a Content-Length. Fields that end in {@code
 * AtNanos} are relative to the start of the run.
 */
final class LoadGenerator implements AutoCloseable {
  private static final int BUFFER_BYTES = 16 << 10;
  private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(60);
  private static final long TIMEOUT_CHECK_INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /** A connection, and the attempt that is in flight on it. */
  private static final class Connection {
    final SocketChannel channel;
    final int serverIndex;
    final ResponseBuffer response = new ResponseBuffer();
    boolean busy;
    int requestIndex;
    int attemptCount;
    long dueAtNanos;
    long sentAtNanos;

    Connection(SocketChannel channel, int serverIndex) {
      this.channel = channel;
      this.serverIndex = serverIndex;
    }
  }

  private record PendingRetry(
      int requestIndex, int attemptCount, long dueAtNanos, long retryAtNanos) {}

  private final LoadPlan plan;
  private final @Nullable RetryPolicy retryPolicy;
  private final Selector selector = Selector.open();
  private final List<Deque<Connection>> idleByServer = new ArrayList<>();
  private final Deque<PendingRetry> retries = new ArrayDeque<>();
  private final ByteBuffer buffer = ByteBuffer.allocateDirect(BUFFER_BYTES);
  private final LoadResult result;
  private long startNanos;
  private long timeoutsCheckedAtNanos;
  private int sentCount;

  LoadGenerator(LoadPlan plan) throws IOException {
    this.plan = plan;
    this.retryPolicy = plan.retryPolicy();
    this.result = new LoadResult(plan.maxRequests());
    plan.servers().forEach(server -> idleByServer.add(new ArrayDeque<>()));
  }

  LoadResult executePlan() throws IOException {
    if (retryPolicy == null) {
      openAllConnections();
    }
    boolean needsTimer =
        plan.requestsPerSecond() > 0 || retryPolicy != null || plan.controller() != null;
    startNanos = System.nanoTime();
    boolean hasMoreRequests = sendDueRequests();
    while (hasMoreRequests || result.getResponseCount() < sentCount) {
      try {
        selector.select(this::handleReadyKey, needsTimer ? 1 : 100);
      } catch (UncheckedIOException e) {
        throw requireNonNull(e.getCause());
      }
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException(
            "the load run against " + plan.servers() + " was interrupted");
      }
      if (retryPolicy != null) {
        failTimedOutAttempts(retryPolicy.responseTimeout());
        sendDueRetries();
      } else if (getElapsedNanos() - result.getElapsedNanos() > IDLE_TIMEOUT.toNanos()) {
        throw new IOException(
            plan.servers() + " sent no response for " + IDLE_TIMEOUT.toSeconds() + " s");
      }
      hasMoreRequests = hasMoreRequests && sendDueRequests();
    }
    return result;
  }

  @Override
  public void close() throws IOException {
    for (SelectionKey key : selector.keys()) {
      key.channel().close();
    }
    selector.close();
  }

  private void openAllConnections() throws IOException {
    for (int serverIndex = 0; serverIndex < idleByServer.size(); serverIndex++) {
      for (int i = 0; i < plan.connectionCount(); i++) {
        var connection =
            new Connection(SocketChannel.open(plan.servers().get(serverIndex)), serverIndex);
        registerConnection(connection, SelectionKey.OP_READ);
        idleByServer.get(serverIndex).add(connection);
      }
    }
  }

  private void registerConnection(Connection connection, int operations) throws IOException {
    connection.channel.configureBlocking(false).register(selector, operations, connection);
    connection.channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
  }

  /** Returns false once the plan has no more requests to send. */
  private boolean sendDueRequests() throws IOException {
    LoadController controller = plan.controller();
    while (sentCount < plan.maxRequests()) {
      long nowNanos = getElapsedNanos();
      long dueAtNanos =
          plan.requestsPerSecond() == 0
              ? nowNanos
              : (long) (sentCount * 1e9 / plan.requestsPerSecond());
      if (dueAtNanos >= plan.maxDuration().toNanos()) {
        return false;
      }
      if (dueAtNanos > nowNanos
          || sentCount - result.getResponseCount() >= plan.connectionCount()) {
        return true;
      }
      if (controller != null) {
        LoadController.Action action = controller.chooseAction(sentCount);
        if (action != LoadController.Action.SEND) {
          return action == LoadController.Action.WAIT;
        }
      }
      startAttempt(sentCount++, 1, dueAtNanos, nowNanos);
    }
    return false;
  }

  private void sendDueRetries() throws IOException {
    long nowNanos = getElapsedNanos();
    while (!retries.isEmpty() && retries.getFirst().retryAtNanos() <= nowNanos) {
      PendingRetry retry = retries.removeFirst();
      result.recordRetry();
      startAttempt(retry.requestIndex(), retry.attemptCount() + 1, retry.dueAtNanos(), nowNanos);
    }
  }

  private void startAttempt(int requestIndex, int attemptCount, long dueAtNanos, long nowNanos)
      throws IOException {
    int serverIndex = (requestIndex + attemptCount - 1) % idleByServer.size();
    Connection idleConnection = idleByServer.get(serverIndex).poll();
    Connection connection =
        idleConnection == null ? new Connection(SocketChannel.open(), serverIndex) : idleConnection;
    connection.busy = true;
    connection.requestIndex = requestIndex;
    connection.attemptCount = attemptCount;
    connection.dueAtNanos = dueAtNanos;
    connection.sentAtNanos = nowNanos;
    try {
      if (idleConnection == null) {
        registerConnection(connection, SelectionKey.OP_CONNECT);
        if (!connection.channel.connect(plan.servers().get(serverIndex))) {
          return;
        }
        connection.channel.keyFor(selector).interestOps(SelectionKey.OP_READ);
      }
      writeRequest(connection);
    } catch (IOException e) {
      failConnection(connection, e);
    }
  }

  private void writeRequest(Connection connection) throws IOException {
    plan.requests().writeRequest(connection.requestIndex, buffer.clear());
    for (buffer.flip(); buffer.hasRemaining(); ) {
      connection.channel.write(buffer);
    }
  }

  private void handleReadyKey(SelectionKey key) {
    Connection connection = (Connection) key.attachment();
    try {
      if (transferBytes(key, connection)) {
        completeAttempt(connection, connection.response.getStatus());
        idleByServer.get(connection.serverIndex).add(connection);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Finishes the connect or reads from {@code connection}, and returns whether its response is
   * complete.
   */
  private boolean transferBytes(SelectionKey key, Connection connection) throws IOException {
    try {
      if (key.isConnectable()) {
        if (connection.channel.finishConnect()) {
          key.interestOps(SelectionKey.OP_READ);
          writeRequest(connection);
        }
        return false;
      }
      int byteCount = connection.channel.read(buffer.clear());
      if (byteCount < 0 || (byteCount > 0 && !connection.busy)) {
        throw new EOFException(plan.servers().get(connection.serverIndex) + " closed a connection");
      }
      return connection.response.appendBytes(buffer, byteCount);
    } catch (IOException e) {
      failConnection(connection, e);
      return false;
    }
  }

  private void failTimedOutAttempts(Duration timeout) throws IOException {
    long nowNanos = getElapsedNanos();
    if (nowNanos - timeoutsCheckedAtNanos < TIMEOUT_CHECK_INTERVAL_NANOS) {
      return;
    }
    timeoutsCheckedAtNanos = nowNanos;
    for (SelectionKey key : List.copyOf(selector.keys())) {
      Connection connection = (Connection) key.attachment();
      if (connection.busy && nowNanos - connection.sentAtNanos > timeout.toNanos()) {
        failConnection(connection, new IOException("no response within " + timeout));
      }
    }
  }

  /**
   * Closes {@code connection} and fails its attempt. Without a retry policy, throws {@code cause}.
   */
  private void failConnection(Connection connection, IOException cause) throws IOException {
    connection.channel.close();
    if (retryPolicy == null) {
      throw cause;
    }
    if (connection.busy) {
      connection.response.clear();
      completeAttempt(connection, LoadResult.NO_RESPONSE);
    } else {
      idleByServer.get(connection.serverIndex).remove(connection);
    }
  }

  private void completeAttempt(Connection connection, int status) throws IOException {
    long nowNanos = getElapsedNanos();
    connection.busy = false;
    if (retryPolicy != null && retryPolicy.shouldRetry(status, connection.attemptCount)) {
      retries.add(
          new PendingRetry(
              connection.requestIndex,
              connection.attemptCount,
              connection.dueAtNanos,
              nowNanos + retryPolicy.delay().toNanos()));
    } else {
      long latencyNanos = nowNanos - connection.dueAtNanos;
      result.recordResponse(status, nowNanos, latencyNanos);
      String orderId = status == 201 ? connection.response.findId() : null;
      if (orderId != null) {
        result.recordOrderId(orderId);
      }
      ResponseListener listener = plan.listener();
      if (listener != null) {
        listener.onResponse(
            connection.requestIndex, status, connection.response.getBody(), latencyNanos);
      }
    }
    connection.response.clear();
  }

  private long getElapsedNanos() {
    return System.nanoTime() - startNanos;
  }
}
