package io.seckill.engine.lua.library;

import static io.seckill.engine.lua.LuaValues.NIL;
import static io.seckill.engine.lua.LuaValues.boxNumber;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.engine.lua.LuaException;
import io.seckill.engine.lua.LuaTable;
import io.seckill.engine.lua.LuaValues;
import io.seckill.engine.protocol.ByteStrings;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** {@code cjson.decode}. It copies bytes without validating their encoding, as cjson does. */
final class CjsonDecoder {
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?i)[+-]?+(0x[\\da-f]++|(\\d++\\.?+\\d*+|\\.\\d++)(e[+-]?+\\d++)?+|inf(inity)?+|nan)");
  private static final Pattern STRICT_NUMBER = Pattern.compile("-?(0|[1-9]\\d*+)([.eE].*)?");
  private static final Pattern UNICODE =
      Pattern.compile(
          "u(?:([dD][89abAB]\\p{XDigit}{2})\\\\u([dD][c-fC-F]\\p{XDigit}{2})|(?![dD][89a-fA-F])(\\p{XDigit}{4}))");
  private static final String PUNCTUATION = "{}[]:,";
  private static final List<String> PUNCTUATION_NAMES =
      List.of("T_OBJ_BEGIN", "T_OBJ_END", "T_ARR_BEGIN", "T_ARR_END", "T_COLON", "T_COMMA");

  private final String text;
  private final int maxDepth;
  private final boolean lenientNumbers;
  private int position;

  /** The current token: its name in cjson's messages, its start offset and its value, if any. */
  private String token = "";

  private int tokenStart;
  private Object value = NIL;

  CjsonDecoder(String text, int maxDepth, boolean lenientNumbers) {
    this.text = text;
    this.maxDepth = maxDepth;
    this.lenientNumbers = lenientNumbers;
  }

  Object parseDocument() {
    readNextToken();
    Object document = parseValue(1);
    expectToken("T_END", "the end");
    return document;
  }

  private LuaException createUnexpectedTokenError(String expected) {
    return LuaException.withLocation(
        "Expected " + expected + " but found " + token + " at character " + (tokenStart + 1));
  }

  private void expectToken(String name, String expected) {
    if (!acceptToken(name)) {
      throw createUnexpectedTokenError(expected);
    }
  }

  private boolean acceptToken(String name) {
    boolean matched = token.equals(name);
    if (matched) {
      readNextToken();
    }
    return matched;
  }

  private Object parseValue(int depth) {
    Object scalar = value;
    if (scalar != NIL) {
      readNextToken();
      return scalar;
    }
    boolean isObject = token.equals("T_OBJ_BEGIN");
    if (!isObject && !token.equals("T_ARR_BEGIN")) {
      throw createUnexpectedTokenError("value");
    }
    if (depth > maxDepth) {
      throw LuaException.withLocation(
          "Found too many nested data structures (" + depth + ") at character " + position);
    }
    readNextToken();
    LuaTable table = new LuaTable();
    String closingToken = isObject ? "T_OBJ_END" : "T_ARR_END";
    for (int index = 1; !acceptToken(closingToken); index++) {
      if (index > 1) {
        expectToken("T_COMMA", isObject ? "comma or object end" : "comma or array end");
      }
      Object key = isObject ? value : boxNumber(index);
      if (isObject) {
        expectToken("T_STRING", "object key string");
        expectToken("T_COLON", "colon");
      }
      table.put(key, parseValue(depth + 1));
    }
    return table;
  }

  private void readNextToken() {
    while (position < text.length() && " \t\r\n".indexOf(text.charAt(position)) >= 0) {
      position++;
    }
    tokenStart = position;
    value = NIL;
    if (position == text.length()) {
      token = "T_END";
    } else if (PUNCTUATION.indexOf(text.charAt(position)) >= 0) {
      token = PUNCTUATION_NAMES.get(PUNCTUATION.indexOf(text.charAt(position++)));
    } else if (text.charAt(position) == '"') {
      token = scanString();
    } else if (scanLiteral("true", true) || scanLiteral("false", false)) {
      token = "T_BOOLEAN";
    } else {
      token = scanLiteral("null", LuaValues.NULL) ? "T_NULL" : scanNumber();
    }
  }

  private boolean scanLiteral(String literal, Object literalValue) {
    boolean matched = text.startsWith(literal, position);
    if (matched) {
      position += literal.length();
      value = literalValue;
    }
    return matched;
  }

  private String scanNumber() {
    Matcher matcher = NUMBER.matcher(text).region(position, text.length());
    if (!matcher.lookingAt() || text.charAt(position) == '.') {
      return text.charAt(position) == '-' ? "invalid number" : "invalid token";
    }
    if (!lenientNumbers && !STRICT_NUMBER.matcher(matcher.group()).matches()) {
      return "invalid number";
    }
    position = matcher.end();
    value = LuaValues.toNumber(matcher.group());
    return "T_NUMBER";
  }

  private String scanString() {
    StringBuilder content = new StringBuilder();
    for (position++; position < text.length() && text.charAt(position) != '"'; position++) {
      if (text.charAt(position) != '\\') {
        content.append(text.charAt(position));
        continue;
      }
      int unescaped =
          ++position < text.length() ? CjsonLibrary.decodeEscape(text.charAt(position)) : -1;
      if (unescaped >= 0) {
        content.append((char) unescaped);
      } else if (!scanUnicodeEscape(content)) {
        tokenStart = position - 1;
        return text.startsWith("u", position)
            ? "invalid unicode escape code"
            : "invalid escape code";
      }
    }
    if (position == text.length()) {
      tokenStart = position;
      return "unexpected end of string";
    }
    position++;
    value = content.toString();
    return "T_STRING";
  }

  private boolean scanUnicodeEscape(StringBuilder content) {
    Matcher matcher = UNICODE.matcher(text).region(position, text.length());
    if (!matcher.lookingAt()) {
      return false;
    }
    StringBuilder codeUnits = new StringBuilder();
    IntStream.rangeClosed(1, 3)
        .mapToObj(matcher::group)
        .filter(Objects::nonNull)
        .forEach(hex -> codeUnits.append((char) HexFormat.fromHexDigits(hex)));
    content.append(ByteStrings.toLatin1(codeUnits.toString().getBytes(UTF_8)));
    position = matcher.end() - 1;
    return true;
  }
}
