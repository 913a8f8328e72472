package io.seckill.faultinjection.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.seckill.launcher.LauncherException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A TCP proxy on loopback that can delay or hold messages and close connections. Messages are
 * ISO-8859-1 strings. Only one thread may inject faults.
 */
public final class FaultInjectingProxy implements AutoCloseable {
  private static final Duration INTERCEPT_TIMEOUT = Duration.ofMinutes(2);

  /** The time allowed for the server to execute a request whose response is discarded. */
  private static final Duration EXECUTION_DELAY = Duration.ofMillis(150);

  /** Reads a client's next message, in the form to forward. */
  @FunctionalInterface
  public interface Framing {
    String readMessage(InputStream in) throws IOException;
  }

  /** Treats the available bytes as one message. */
  public static final Framing RAW =
      in -> {
        byte[] bytes = new byte[1 << 13];
        int count = in.read(bytes);
        if (count < 0) {
          throw new EOFException();
        }
        return new String(bytes, 0, count, ISO_8859_1);
      };

  public static final Function<String, Duration> NO_DELAY = request -> Duration.ZERO;

  /** A request that is not forwarded until this is closed. */
  public final class HeldRequest implements AutoCloseable {
    private final Interceptor interceptor;
    private final CountDownLatch releaseLatch;
    private final CompletableFuture<String> nextResponse;

    private HeldRequest(
        Interceptor interceptor,
        CountDownLatch releaseLatch,
        CompletableFuture<String> nextResponse) {
      this.nextResponse = nextResponse;
      this.interceptor = interceptor;
      this.releaseLatch = releaseLatch;
    }

    /** Waits for the request, and returns it. */
    public String awaitRequest() throws InterruptedException {
      return FaultInjectingProxy.this.awaitMatch(interceptor);
    }

    /** Forwards the request, and waits until the server has responded to it. */
    public void deliverAndAwaitResponse() throws InterruptedException {
      close();
      try {
        nextResponse.get(INTERCEPT_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
      } catch (ExecutionException | TimeoutException e) {
        throw new LauncherException("the held request had no response within " + INTERCEPT_TIMEOUT);
      }
    }

    @Override
    public void close() {
      releaseLatch.countDown();
    }
  }

  @FunctionalInterface
  private interface MessageHandler {
    void handleMessage(ProxiedConnection connection, Socket destination, String message)
        throws IOException, InterruptedException;
  }

  /** Passes the next message that {@code matcher} accepts to {@code handler}. */
  private record Interceptor(
      boolean onResponse,
      Predicate<String> matcher,
      MessageHandler handler,
      CompletableFuture<String> matchedMessage) {}

  private record ProxiedConnection(
      Socket client,
      Socket server,
      AtomicBoolean discarding,
      AtomicReference<@Nullable CompletableFuture<String>> responseWaiter) {
    void close() {
      IOUtils.closeQuietly(client, server);
    }
  }

  private final ServerSocket listener;
  private final int targetPort;
  private final Framing requestFraming;
  private final Set<ProxiedConnection> connections = ConcurrentHashMap.newKeySet();
  private final AtomicReference<@Nullable Interceptor> pendingInterceptor = new AtomicReference<>();
  private volatile boolean partitioned;
  private volatile Function<String, Duration> delay = NO_DELAY;

  public FaultInjectingProxy(int port, int targetPort, Framing requestFraming) throws IOException {
    this.listener = new ServerSocket(port, 1024, InetAddress.getLoopbackAddress());
    this.targetPort = targetPort;
    this.requestFraming = requestFraming;
    Thread.startVirtualThread(this::acceptConnections);
  }

  public int getPort() {
    return listener.getLocalPort();
  }

  /**
   * Forwards the next request that {@code matcher} accepts, then closes its connection without a
   * response.
   */
  public void disconnectAfterRequest(Predicate<String> matcher) throws InterruptedException {
    awaitMatch(
        installInterceptor(
            false,
            matcher,
            (connection, destination, request) -> {
              connection.discarding().set(true);
              writeMessage(destination, request);
              Thread.sleep(EXECUTION_DELAY);
              connection.close();
            }));
  }

  /** Closes the connection instead of forwarding the next response that {@code matcher} accepts. */
  public void disconnectBeforeResponse(Predicate<String> matcher) throws InterruptedException {
    awaitMatch(
        installInterceptor(
            true, matcher, (connection, destination, response) -> connection.close()));
  }

  /**
   * Holds the next request that {@code matcher} accepts, and all later ones on its connection. Does
   * not block.
   */
  public HeldRequest holdNextRequest(Predicate<String> matcher) {
    CountDownLatch releaseLatch = new CountDownLatch(1);
    CompletableFuture<String> nextResponse = new CompletableFuture<>();
    MessageHandler holdUntilReleased =
        (connection, destination, request) -> {
          releaseLatch.await();
          connection.responseWaiter().set(nextResponse);
          writeMessage(destination, request);
        };
    return new HeldRequest(
        installInterceptor(false, matcher, holdUntilReleased), releaseLatch, nextResponse);
  }

  /** Delays each subsequent request by the result of {@code delay}. */
  public void setRequestDelay(Function<String, Duration> delay) {
    this.delay = delay;
  }

  /** Closes all connections, and each new one until {@link #endPartition}. */
  public void startPartition() {
    partitioned = true;
    connections.forEach(ProxiedConnection::close);
  }

  public void endPartition() {
    partitioned = false;
  }

  @Override
  public void close() throws IOException {
    listener.close();
    startPartition();
  }

  private Interceptor installInterceptor(
      boolean onResponse, Predicate<String> matcher, MessageHandler handler) {
    Interceptor interceptor =
        new Interceptor(onResponse, matcher, handler, new CompletableFuture<>());
    pendingInterceptor.set(interceptor);
    return interceptor;
  }

  private String awaitMatch(Interceptor interceptor) throws InterruptedException {
    try {
      return interceptor.matchedMessage().get(INTERCEPT_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      pendingInterceptor.set(null);
      throw new LauncherException(
          "cannot inject the fault: no matching message within " + INTERCEPT_TIMEOUT);
    }
  }

  private void acceptConnections() {
    while (!listener.isClosed()) {
      try {
        Socket client = listener.accept();
        Thread.startVirtualThread(
            () ->
                proxyConnection(
                    new ProxiedConnection(
                        client, new Socket(), new AtomicBoolean(), new AtomicReference<>())));
      } catch (IOException closed) {
        return;
      }
    }
  }

  private void proxyConnection(ProxiedConnection connection) {
    connections.add(connection);
    try {
      if (!partitioned) {
        connection.server().connect(new InetSocketAddress(listener.getInetAddress(), targetPort));
        Thread.startVirtualThread(() -> forwardMessages(connection, true));
        forwardMessages(connection, false);
      }
    } catch (IOException serverDown) {
      // The client sees its connection close.
    } finally {
      connection.close();
      connections.remove(connection);
    }
  }

  private void forwardMessages(ProxiedConnection connection, boolean isResponseStream) {
    Socket destination = isResponseStream ? connection.client() : connection.server();
    try {
      destination.setTcpNoDelay(true);
      InputStream in =
          new BufferedInputStream(
              (isResponseStream ? connection.server() : connection.client()).getInputStream());
      while (true) {
        String message = (isResponseStream ? RAW : requestFraming).readMessage(in);
        CompletableFuture<String> waiter =
            isResponseStream ? connection.responseWaiter().getAndSet(null) : null;
        if (waiter != null) {
          waiter.complete(message);
        }
        Interceptor interceptor = pendingInterceptor.get();
        if (interceptor != null
            && interceptor.onResponse() == isResponseStream
            && interceptor.matcher().test(message)
            && pendingInterceptor.compareAndSet(interceptor, null)) {
          interceptor.matchedMessage().complete(message);
          interceptor.handler().handleMessage(connection, destination, message);
        } else if (!connection.discarding().get()) {
          Duration requestDelay = isResponseStream ? Duration.ZERO : delay.apply(message);
          if (requestDelay.isPositive()) {
            Thread.sleep(requestDelay);
          }
          writeMessage(destination, message);
        }
      }
    } catch (IOException | InterruptedException ended) {
      connection.close();
    }
  }

  private static void writeMessage(Socket destination, String message) throws IOException {
    destination.getOutputStream().write(message.getBytes(ISO_8859_1));
  }
}
