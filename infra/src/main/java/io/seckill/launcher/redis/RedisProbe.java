package io.seckill.launcher.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.launcher.LauncherException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Checks whether a Redis server is ready. */
public final class RedisProbe {
  private static final int TIMEOUT_MILLIS = 5000;
  private static final int DEFAULT_PORT = 6379;

  private RedisProbe() {}

  /** Checks an external Redis, so that a wrong URL is reported once, before the services start. */
  public static void checkExternalRedis(RedisAddress redis) {
    URI server = redis.servers().getFirst();
    // Several hosts or TLS need a full client, so only the services check those.
    if (redis.kind() != RedisAddress.Kind.STANDALONE || !server.getScheme().equals("redis")) {
      return;
    }
    try {
      isReady(server);
    } catch (IOException e) {
      throw new LauncherException("cannot use the Redis at " + redis, e);
    }
  }

  /** Returns false while {@code server} is loading its data. */
  public static boolean isReady(URI server) throws IOException {
    try (Socket socket = new Socket()) {
      int port = server.getPort() < 0 ? DEFAULT_PORT : server.getPort();
      socket.connect(new InetSocketAddress(server.getHost(), port), TIMEOUT_MILLIS);
      socket.setSoTimeout(TIMEOUT_MILLIS);
      var replies = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
      if (server.getUserInfo() != null) {
        List<String> auth = new ArrayList<>(List.of(server.getUserInfo().split(":", 2)));
        auth.removeIf(String::isEmpty);
        auth.addFirst("AUTH");
        sendCommand(socket, replies, auth);
      }
      return sendCommand(socket, replies, List.of("PING")).equals("+PONG");
    }
  }

  private static String sendCommand(Socket socket, BufferedReader replies, List<String> arguments)
      throws IOException {
    StringBuilder request = new StringBuilder("*" + arguments.size() + "\r\n");
    for (String argument : arguments) {
      request
          .append('$')
          .append(argument.getBytes(UTF_8).length)
          .append("\r\n" + argument + "\r\n");
    }
    socket.getOutputStream().write(request.toString().getBytes(UTF_8));
    String reply = Objects.requireNonNullElse(replies.readLine(), "-it closed the connection");
    if (reply.startsWith("-") && !reply.startsWith("-LOADING")) {
      throw new IOException(reply.substring(1));
    }
    return reply;
  }
}
