package io.seckill.engine;

import io.seckill.engine.protocol.ArgumentQuoting;
import io.seckill.engine.protocol.ByteStrings;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A minimal client that renders replies as text: {@code +OK}, {@code -ERR message}, {@code :1}, a
 * bulk string verbatim, {@code nil}, and {@code [a, b]} with the RESP3 type prefix for a map, set
 * or push.
 */
final class RespTestClient implements AutoCloseable {
  private final Socket socket;
  private final InputStream in;

  RespTestClient(int port) {
    try {
      socket = new Socket(InetAddress.getLoopbackAddress(), port);
      socket.setSoTimeout(60_000);
      socket.setTcpNoDelay(true);
      in = new BufferedInputStream(socket.getInputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sends a line, split as {@code redis-cli} would. */
  String callCommand(String line) {
    sendCommand(line);
    return readReply();
  }

  String callCommand(String commandName, String... otherArgs) {
    return callCommand(Stream.concat(Stream.of(commandName), Stream.of(otherArgs)).toList());
  }

  String callCommand(List<String> args) {
    sendCommand(args);
    return readReply();
  }

  /** Returns the elements of an aggregate reply. */
  List<Object> callCommandForItems(String... args) {
    sendCommand(List.of(args));
    return ((Aggregate) readReplyTree()).items();
  }

  void sendCommand(String line) {
    sendCommand(ArgumentQuoting.splitArguments(line));
  }

  void sendCommand(List<String> args) {
    writeRawBytes(encodeCommand(args));
  }

  static String encodeCommand(List<String> args) {
    StringBuilder request = new StringBuilder("*" + args.size() + "\r\n");
    args.forEach(
        arg -> request.append('$').append(arg.length()).append("\r\n").append(arg).append("\r\n"));
    return request.toString();
  }

  void writeRawBytes(String bytes) {
    try {
      socket.getOutputStream().write(ByteStrings.of(bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the next reply, or "closed". */
  String readReply() {
    try {
      return readReplyTree().toString();
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof SocketTimeoutException) {
        throw new AssertionError("Timed out waiting for a reply from port " + socket.getPort(), e);
      }
      return "closed";
    }
  }

  /** An array, map, set or push reply. */
  record Aggregate(String typePrefix, List<Object> items) {
    @Override
    public String toString() {
      return typePrefix + items;
    }
  }

  Object readReplyTree() {
    try {
      String line = readLine();
      char typeByte = line.charAt(0);
      if ("$=*%~>".indexOf(typeByte) < 0) {
        return line;
      }
      int length = Integer.parseInt(line.substring(1));
      if (length < 0) {
        return typeByte == '$' ? "nil" : "nil[]";
      }
      if (typeByte == '$' || typeByte == '=') {
        return ByteStrings.toLatin1(in.readNBytes(length + 2)).substring(0, length);
      }
      List<Object> items = new ArrayList<>();
      for (int i = 0; i < (typeByte == '%' ? 2 * length : length); i++) {
        items.add(readReplyTree());
      }
      return new Aggregate(typeByte == '*' ? "" : "" + typeByte, items);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String readLine() throws IOException {
    StringBuilder line = new StringBuilder();
    for (int nextByte; (nextByte = in.read()) != '\n'; ) {
      if (nextByte < 0) {
        throw new EOFException();
      }
      line.append((char) nextByte);
    }
    return line.substring(0, line.length() - 1);
  }

  String getInfoField(String name) {
    return callCommand("INFO all")
        .lines()
        .filter(line -> line.startsWith(name + ":"))
        .findAny()
        .orElseThrow()
        .substring(name.length() + 1);
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
