package io.seckill.engine.protocol;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The quoting of inline commands, configuration files and {@code MONITOR}. */
public final class ArgumentQuoting {
  private static final String ESCAPE_LETTERS = "nrtba";
  private static final String ESCAPED_CHARS = "\n\r\t\b\007";

  private ArgumentQuoting() {}

  /** Returns null if the quotes are unbalanced. */
  public static @Nullable List<String> splitArguments(String line) {
    List<String> arguments = new ArrayList<>();
    int offset = 0;
    while (true) {
      while (offset < line.length() && isSpace(line.charAt(offset))) {
        offset++;
      }
      if (offset == line.length()) {
        return arguments;
      }
      StringBuilder argument = new StringBuilder();
      while (offset < line.length() && !isSpace(line.charAt(offset))) {
        char nextChar = line.charAt(offset++);
        if (nextChar != '"' && nextChar != '\'') {
          argument.append(nextChar);
          continue;
        }
        offset = readQuotedArgument(line, offset, nextChar, argument);
        if (offset < 0 || (offset < line.length() && !isSpace(line.charAt(offset)))) {
          return null;
        }
      }
      arguments.add(argument.toString());
    }
  }

  private static int readQuotedArgument(
      String line, int fromIndex, char quote, StringBuilder argument) {
    int offset = fromIndex;
    while (offset < line.length()) {
      char nextChar = line.charAt(offset++);
      if (nextChar == quote) {
        return offset;
      }
      if (nextChar != '\\'
          || offset == line.length()
          || (quote == '\'' && line.charAt(offset) != '\'')) {
        argument.append(nextChar);
      } else if (line.charAt(offset) == 'x' && isHex(line, offset + 1) && isHex(line, offset + 2)) {
        argument.append((char) HexFormat.fromHexDigits(line, offset + 1, offset + 3));
        offset += 3;
      } else {
        char character = line.charAt(offset++);
        int escapeIndex = ESCAPE_LETTERS.indexOf(character);
        argument.append(escapeIndex < 0 ? character : ESCAPED_CHARS.charAt(escapeIndex));
      }
    }
    return -1;
  }

  public static String quoteArgument(String argument) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < argument.length(); i++) {
      char nextChar = argument.charAt(i);
      int escapeIndex = ESCAPED_CHARS.indexOf(nextChar);
      if (escapeIndex >= 0) {
        quoted.append('\\').append(ESCAPE_LETTERS.charAt(escapeIndex));
      } else if (nextChar < ' ' || nextChar > '~') {
        quoted.append("\\x").append(HexFormat.of().toHexDigits((byte) nextChar));
      } else {
        quoted.append(nextChar == '"' || nextChar == '\\' ? "\\" : "").append(nextChar);
      }
    }
    return quoted.append('"').toString();
  }

  private static boolean isHex(String line, int offset) {
    return offset < line.length() && HexFormat.isHexDigit(line.charAt(offset));
  }

  private static boolean isSpace(char nextChar) {
    return nextChar == ' ' || (nextChar >= '\t' && nextChar <= '\r');
  }
}
