package io.seckill.engine.lua.library;

import static io.seckill.engine.lua.LuaValues.NIL;
import static io.seckill.engine.lua.LuaValues.NO_VALUES;
import static io.seckill.engine.lua.LuaValues.boxNumber;
import static io.seckill.engine.lua.LuaValues.packValues;
import static io.seckill.engine.lua.library.BuiltinFunction.defineFunction;

import io.seckill.engine.lua.LuaException;
import io.seckill.engine.lua.LuaFunction;
import io.seckill.engine.lua.LuaInterpreter;
import io.seckill.engine.lua.LuaOperators;
import io.seckill.engine.lua.LuaTable;
import io.seckill.engine.lua.LuaValues;
import io.seckill.engine.protocol.ByteStrings;
import java.util.regex.Pattern;

/** The {@code string} table. */
final class StringLibrary {
  private static final Pattern SPECIAL_CHARS = Pattern.compile("[\\^$*+?.(\\[%-]");
  private static final int MAX_RESULTS = 7999;

  private final LuaInterpreter interpreter;

  private StringLibrary(LuaInterpreter interpreter) {
    this.interpreter = interpreter;
  }

  static LuaTable createTable(LuaInterpreter interpreter) {
    StringLibrary library = new StringLibrary(interpreter);
    LuaTable string = new LuaTable();
    defineFunction(string, "len", args -> boxNumber(args.getString(1).length()));
    defineFunction(
        string, "sub", args -> getSubstring(args.getString(1), args.getInt(2), args.getInt(3, -1)));
    defineFunction(
        string, "reverse", args -> new StringBuilder(args.getString(1)).reverse().toString());
    defineFunction(string, "lower", args -> convertCase(args.getBytes(1), 'A', 'a'));
    defineFunction(string, "upper", args -> convertCase(args.getBytes(1), 'a', 'A'));
    defineFunction(string, "rep", StringLibrary::handleRep);
    defineFunction(string, "byte", StringLibrary::handleByte);
    defineFunction(string, "char", StringLibrary::handleChar);
    defineFunction(string, "format", LuaStringFormatter::handleFormat);
    defineFunction(string, "find", library::handleFind);
    defineFunction(string, "match", library::handleMatch);
    defineFunction(string, "gmatch", library::handleGmatch);
    defineFunction(string, "gfind", library::handleGmatch);
    defineFunction(string, "gsub", library::handleGsub);
    return string.makeReadOnly();
  }

  /** Converts a 1-based or negative {@code position} to an offset in {@code text}. */
  private static int toOffset(String text, int position) {
    return Math.clamp(
        position < 0 ? position + (long) text.length() : position - 1L, 0, text.length());
  }

  private static String getSubstring(String text, int first, int last) {
    int from = toOffset(text, first);
    int to = Math.min(text.length(), last < 0 ? last + text.length() + 1 : last);
    return from < to ? text.substring(from, to) : "";
  }

  private static String convertCase(byte[] text, char from, char to) {
    for (int i = 0; i < text.length; i++) {
      text[i] = (byte) (text[i] >= from && text[i] < from + 26 ? text[i] - from + to : text[i]);
    }
    return ByteStrings.toLatin1(text);
  }

  private static String handleRep(LuaArguments args) {
    String text = args.getString(1);
    int repeatCount = Math.max(0, args.getInt(2));
    ByteStrings.checkAllocationSize((long) repeatCount * text.length());
    return text.repeat(repeatCount);
  }

  private static Object handleByte(LuaArguments args) {
    String slice =
        getSubstring(args.getString(1), args.getInt(2, 1), args.getInt(3, args.getInt(2, 1)));
    if (slice.length() > MAX_RESULTS) {
      throw LuaException.withLocation("stack overflow (string slice too long)");
    }
    return slice.chars().mapToObj(LuaValues::boxNumber).toArray();
  }

  private static String handleChar(LuaArguments args) {
    StringBuilder text = new StringBuilder();
    for (int index = 1; index <= args.getArgCount(); index++) {
      args.requireCondition(args.getInt(index) >>> 8 == 0, index, "invalid value");
      text.append((char) args.getInt(index));
    }
    return text.toString();
  }

  private Object handleFind(LuaArguments args) {
    String text = args.getString(1);
    String pattern = args.getString(2);
    int from = toOffset(text, args.getInt(3, 1));
    if (LuaValues.isTrue(args.get(4)) || !SPECIAL_CHARS.matcher(pattern).find()) {
      int index = text.indexOf(pattern, from);
      return index < 0
          ? NIL
          : packValues(boxNumber(index + 1), boxNumber(index + pattern.length()));
    }
    LuaPatternMatcher matcher = new LuaPatternMatcher(interpreter, text, pattern, true);
    return matcher.findMatch(from)
        ? LuaValues.prependValue(
            boxNumber(matcher.matchStart + 1),
            LuaValues.prependValue(boxNumber(matcher.end), matcher.getCaptures(false)))
        : NIL;
  }

  private Object handleMatch(LuaArguments args) {
    LuaPatternMatcher matcher =
        new LuaPatternMatcher(interpreter, args.getString(1), args.getString(2), true);
    return matcher.findMatch(toOffset(args.getString(1), args.getInt(3, 1)))
        ? matcher.getCaptures(true)
        : NIL;
  }

  private LuaFunction handleGmatch(LuaArguments args) {
    LuaPatternMatcher matcher =
        new LuaPatternMatcher(interpreter, args.getString(1), args.getString(2), false);
    return new LuaFunction() {
      private boolean started;
      private boolean found;

      @Override
      public Object call(Object... ignored) {
        found = started ? found && matcher.findNextMatch() : matcher.findMatch(0);
        started = true;
        return found ? matcher.getCaptures(true) : NO_VALUES;
      }
    };
  }

  private Object handleGsub(LuaArguments args) {
    String text = args.getString(1);
    LuaPatternMatcher matcher = new LuaPatternMatcher(interpreter, text, args.getString(2), true);
    Object replacement = args.get(3);
    int maxReplacements = args.getInt(4, Integer.MAX_VALUE);
    args.requireCondition(
        LuaValues.isStringOrNumber(replacement)
            || replacement instanceof LuaTable
            || replacement instanceof LuaFunction,
        3,
        "string/function/table expected");
    StringBuilder out = new StringBuilder();
    int copiedEnd = 0;
    int replacementCount = 0;
    for (;
        replacementCount < maxReplacements
            && (replacementCount == 0 ? matcher.findMatch(0) : matcher.findNextMatch());
        replacementCount++) {
      out.append(text, copiedEnd, matcher.matchStart);
      ByteStrings.checkAllocationSize(
          out.append(
                  computeReplacement(
                      matcher, text.substring(matcher.matchStart, matcher.end), replacement))
              .length());
      copiedEnd = matcher.end;
    }
    return packValues(
        out.append(text, copiedEnd, text.length()).toString(), boxNumber(replacementCount));
  }

  private String computeReplacement(
      LuaPatternMatcher matcher, String wholeMatch, Object replacement) {
    Object result =
        switch (replacement) {
          case LuaTable table ->
              LuaOperators.getIndexedValue(interpreter, table, matcher.getCapture(0));
          case LuaFunction function ->
              LuaValues.getFirstValue(function.call(matcher.getCaptures(true)));
          default -> expandTemplate(LuaValues.toLuaString(replacement), matcher, wholeMatch);
        };
    if (LuaValues.isTrue(result) && !LuaValues.isStringOrNumber(result)) {
      throw LuaException.withLocation(
          "invalid replacement value (a " + LuaValues.getTypeName(result) + ")");
    }
    return LuaValues.isTrue(result) ? LuaValues.toLuaString(result) : wholeMatch;
  }

  private static String expandTemplate(
      String template, LuaPatternMatcher matcher, String wholeMatch) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < template.length(); i++) {
      boolean escaped = template.charAt(i) == '%';
      char nextChar = !escaped || ++i < template.length() ? template.charAt(i) : 0;
      if (escaped && nextChar >= '0' && nextChar <= '9') {
        ByteStrings.checkAllocationSize(
            out.append(
                    nextChar == '0'
                        ? wholeMatch
                        : LuaValues.toLuaString(matcher.getCapture(nextChar - '1')))
                .length());
      } else {
        out.append(nextChar);
      }
    }
    return out.toString();
  }
}
