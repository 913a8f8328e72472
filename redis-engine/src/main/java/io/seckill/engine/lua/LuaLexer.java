package io.seckill.engine.lua;

import static io.seckill.engine.lua.LuaValues.NIL;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits Lua 5.1 source into tokens. */
final class LuaLexer {
  static final String NAME = "<name>";
  static final String NUMBER = "<number>";
  static final String STRING = "<string>";
  static final String END = "<eof>";

  private static final Set<String> KEYWORDS =
      Set.of(
          "and break do else elseif end false for function if in local nil not or repeat return then true until while"
              .split(" "));
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*+");
  private static final Pattern NUMERAL = Pattern.compile("\\.?\\d[\\d.]*+(?:[eE][+-]?)?+\\w*+");
  private static final Pattern SYMBOL = Pattern.compile("\\.{2,3}|[=<>~]=|.", Pattern.DOTALL);
  private static final Pattern BRACKET = Pattern.compile("\\[=*+\\[");
  private static final Pattern DIGITS = Pattern.compile("\\d{1,3}");

  /** For a keyword or a symbol, {@code kind} equals {@code text}. */
  record Token(String kind, String text, Object value, int line) {}

  private final String source;
  private final String chunkName;
  private final Matcher matcher;
  private int position;
  private int line = 1;

  LuaLexer(String source, String chunkName) {
    this.source = source;
    this.chunkName = chunkName;
    this.matcher = IDENTIFIER.matcher(source);
  }

  static String formatLocation(String chunkName, int line) {
    if (chunkName.startsWith("@") || chunkName.startsWith("=")) {
      return chunkName.substring(1) + ":" + line + ": ";
    }
    String displayName = chunkName.lines().findFirst().orElse("");
    displayName = displayName.substring(0, Math.min(43, displayName.length()));
    return "[string \""
        + displayName
        + (displayName.equals(chunkName) ? "" : "...")
        + "\"]:"
        + line
        + ": ";
  }

  LuaException createSyntaxError(String errorMessage, String nearbyText) {
    return LuaException.of(
        formatLocation(chunkName, line)
            + errorMessage
            + (nearbyText.isEmpty() ? "" : " near '" + nearbyText + "'"));
  }

  Token readNextToken() {
    skipWhitespaceAndComments();
    int start = position;
    if (position == source.length()) {
      return new Token(END, END, NIL, line);
    }
    if (consumeMatch(IDENTIFIER)) {
      // Interning lets table lookups match a name by identity.
      String identifier = matcher.group().intern();
      return new Token(
          KEYWORDS.contains(identifier) ? identifier : NAME, identifier, identifier, line);
    }
    if (consumeMatch(NUMERAL)) {
      Object number = LuaValues.toNumber(matcher.group());
      if (number == NIL) {
        throw createSyntaxError("malformed number", matcher.group());
      }
      return new Token(NUMBER, matcher.group(), number, line);
    }
    if (consumeMatch(BRACKET)) {
      String text = readLongBracket("string");
      return new Token(STRING, source.substring(start, position), text, line);
    }
    if (source.startsWith("[=", position)) {
      throw createSyntaxError("invalid long string delimiter", "[=");
    }
    char firstChar = source.charAt(position);
    if (firstChar == '"' || firstChar == '\'') {
      String text = readQuotedString(source.charAt(position++));
      return new Token(STRING, firstChar + text + firstChar, text, line);
    }
    consumeMatch(SYMBOL);
    return new Token(
        matcher.group(),
        firstChar < ' ' ? "char(" + (int) firstChar + ")" : matcher.group(),
        NIL,
        line);
  }

  private boolean consumeMatch(Pattern pattern) {
    boolean matched = matcher.usePattern(pattern).region(position, source.length()).lookingAt();
    position = matched ? matcher.end() : position;
    return matched;
  }

  private void skipWhitespaceAndComments() {
    while (position < source.length()) {
      if (source.startsWith("--", position)) {
        position += 2;
        if (consumeMatch(BRACKET)) {
          readLongBracket("comment");
          continue;
        }
        while (position < source.length() && !isLineBreak()) {
          position++;
        }
      } else if (" \t\f\013".indexOf(source.charAt(position)) >= 0) {
        position++;
      } else if (!consumeLineBreak()) {
        return;
      }
    }
  }

  private boolean isLineBreak() {
    return source.startsWith("\n", position) || source.startsWith("\r", position);
  }

  private boolean consumeLineBreak() {
    if (!isLineBreak()) {
      return false;
    }
    position += source.startsWith("\r\n", position) || source.startsWith("\n\r", position) ? 2 : 1;
    line++;
    return true;
  }

  /** Reads the content after the opening long bracket that was just consumed. */
  private String readLongBracket(String kind) {
    String closingBracket = matcher.group().replace('[', ']');
    StringBuilder text = new StringBuilder();
    consumeLineBreak();
    while (!source.startsWith(closingBracket, position)) {
      if (position == source.length()) {
        throw createSyntaxError("unfinished long " + kind, END);
      }
      text.append(consumeLineBreak() ? '\n' : source.charAt(position++));
    }
    position += closingBracket.length();
    return text.toString();
  }

  private String readQuotedString(char quote) {
    StringBuilder text = new StringBuilder();
    while (position < source.length() && !isLineBreak()) {
      char nextChar = source.charAt(position++);
      if (nextChar == quote) {
        return text.toString();
      }
      if (nextChar != '\\') {
        text.append(nextChar);
      } else if (consumeLineBreak()) {
        text.append('\n');
      } else if (consumeMatch(DIGITS)) {
        int code = Integer.parseInt(matcher.group());
        if (code > 255) {
          throw createSyntaxError("escape sequence too large", quote + text.toString());
        }
        text.append((char) code);
      } else if (position < source.length()) {
        char character = source.charAt(position++);
        int escapeIndex = "abfnrtv".indexOf(character);
        text.append(escapeIndex < 0 ? character : "\007\b\f\n\r\t\013".charAt(escapeIndex));
      }
    }
    throw createSyntaxError(
        "unfinished string", position == source.length() ? END : quote + text.toString());
  }
}
