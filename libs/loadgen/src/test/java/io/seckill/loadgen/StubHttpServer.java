package io.seckill.loadgen;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An HTTP server on loopback for requests without a body, whose path is {@code /INDEX}. */
final class StubHttpServer implements AutoCloseable {
  @FunctionalInterface
  interface Handler {
    void handleRequest(int requestIndex, Socket socket) throws IOException, InterruptedException;
  }

  static final RequestEncoder INDEXED_REQUESTS =
      (requestIndex, out) ->
          out.put(("GET /" + requestIndex + " HTTP/1.1\r\n\r\n").getBytes(US_ASCII));

  private final ServerSocket listener = new ServerSocket(0, 512, InetAddress.getLoopbackAddress());
  private final List<Integer> requestIndexes = new CopyOnWriteArrayList<>();
  private final Handler handler;

  StubHttpServer(Handler handler) throws IOException {
    this.handler = handler;
    Thread.startVirtualThread(this::acceptConnections);
  }

  static byte[] encodeResponse(int status, String body) {
    return ("HTTP/1.1 "
            + status
            + " X\r\ncontent-length: "
            + body.getBytes(UTF_8).length
            + "\r\n\r\n"
            + body)
        .getBytes(UTF_8);
  }

  static void writeResponse(Socket socket, int status, String body) throws IOException {
    socket.getOutputStream().write(encodeResponse(status, body));
  }

  int getPort() {
    return listener.getLocalPort();
  }

  List<Integer> getRequestIndexes() {
    return requestIndexes;
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private void acceptConnections() {
    try {
      while (true) {
        Socket socket = listener.accept();
        Thread.startVirtualThread(() -> serveConnection(socket));
      }
    } catch (IOException closed) {
      // The test closed the server.
    }
  }

  private void serveConnection(Socket socket) {
    try (socket) {
      var lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (line.startsWith("GET /")) {
          int requestIndex =
              Integer.parseInt(line.substring("GET /".length(), line.lastIndexOf(' ')));
          requestIndexes.add(requestIndex);
          handler.handleRequest(requestIndex, socket);
        }
      }
    } catch (IOException | InterruptedException closed) {
      // The client or the handler closed the connection.
    }
  }
}
