package io.seckill.faultinjection.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Splits a client's stream into RESP commands, and applies {@code rewrite} to each. */
public record RespCommandFraming(UnaryOperator<List<String>> rewrite)
    implements FaultInjectingProxy.Framing {
  @Override
  public String readMessage(InputStream in) throws IOException {
    List<String> arguments = new ArrayList<>();
    for (int remaining = readLength(in); remaining > 0; remaining--) {
      arguments.add(new String(in.readNBytes(readLength(in)), ISO_8859_1));
      in.skipNBytes(2);
    }
    List<String> rewritten = rewrite.apply(arguments);
    StringBuilder command = new StringBuilder("*" + rewritten.size() + "\r\n");
    rewritten.forEach(
        argument ->
            command
                .append('$')
                .append(argument.length())
                .append("\r\n")
                .append(argument)
                .append("\r\n"));
    return command.toString();
  }

  /** Reads a line such as {@code *3} or {@code $12}. */
  private static int readLength(InputStream in) throws IOException {
    int length = 0;
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException();
      }
      length = Character.isDigit(next) ? 10 * length + next - '0' : length;
    }
    return length;
  }
}
