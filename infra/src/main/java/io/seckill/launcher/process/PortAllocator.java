package io.seckill.launcher.process;

import io.seckill.launcher.LauncherException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** Allocates the ports of one stack. Not thread-safe. */
public final class PortAllocator {
  public static final String LOOPBACK = "127.0.0.1";

  // Below the ephemeral range: an outgoing connection could otherwise take a child's port while
  // the child restarts.
  private static final int MIN_PORT = 10_000;
  private static final int MAX_PORT = 32_767;
  private static final int MAX_ATTEMPTS = 200;

  private final Set<Integer> allocatedPorts = new HashSet<>();

  /** Reserves {@code requestedPort} if it is free, or allocates a port if it is 0. */
  public int reservePort(InetAddress address, int requestedPort) {
    try {
      testBind(address, 0);
    } catch (IOException e) {
      throw new LauncherException("cannot listen on " + address.getHostAddress(), e);
    }
    if (requestedPort == 0) {
      return allocatePort(address);
    }
    try {
      testBind(address, requestedPort);
    } catch (IOException e) {
      throw new LauncherException(
          "cannot use port "
              + requestedPort
              + " ("
              + LauncherException.describeError(e)
              + "); choose another with --port");
    }
    allocatedPorts.add(requestedPort);
    return requestedPort;
  }

  public int allocateLoopbackPort() throws IOException {
    return allocatePort(getLoopbackAddress());
  }

  private int allocatePort(InetAddress address) {
    for (int attempt = 1; ; attempt++) {
      int port = ThreadLocalRandom.current().nextInt(MIN_PORT, MAX_PORT + 1);
      try {
        testBind(address, port);
        if (allocatedPorts.add(port)) {
          return port;
        }
      } catch (IOException e) {
        if (attempt >= MAX_ATTEMPTS) {
          throw new LauncherException("found no free port in " + MAX_ATTEMPTS + " attempts", e);
        }
      }
    }
  }

  private static void testBind(InetAddress address, int port) throws IOException {
    try (ServerSocket socket = new ServerSocket()) {
      socket.bind(new InetSocketAddress(address, port));
    }
  }

  public static InetAddress getLoopbackAddress() throws IOException {
    return InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
  }
}
