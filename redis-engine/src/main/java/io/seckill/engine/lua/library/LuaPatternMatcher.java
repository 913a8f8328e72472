package io.seckill.engine.lua.library;

import static io.seckill.engine.lua.LuaValues.boxNumber;

import io.seckill.engine.lua.LuaException;
import io.seckill.engine.lua.LuaInterpreter;
import java.util.Arrays;
import java.util.HexFormat;

/** Matches one Lua pattern against one string, by backtracking. */
final class LuaPatternMatcher {
  private static final int MAX_CAPTURES = 32;
  private static final int NO_MATCH = -1;

  /** Sentinel values for a capture's end index. */
  private static final int UNFINISHED_CAPTURE = -1;

  private static final int POSITION_CAPTURE = -2;

  private final LuaInterpreter interpreter;
  private final String text;
  private final String pattern;
  private final boolean anchored;
  private final int[] captureStarts = new int[MAX_CAPTURES];
  private final int[] captureEnds = new int[MAX_CAPTURES];
  private int captureCount;

  /** The bounds of the latest match. */
  int matchStart;

  int end;

  LuaPatternMatcher(LuaInterpreter interpreter, String text, String pattern, boolean mayAnchor) {
    this.interpreter = interpreter;
    this.text = text;
    this.anchored = mayAnchor && pattern.startsWith("^");
    // As in C, a pattern ends at a zero byte.
    int nulIndex = pattern.indexOf(0);
    this.pattern = pattern.substring(anchored ? 1 : 0, nulIndex < 0 ? pattern.length() : nulIndex);
  }

  boolean findMatch(int from) {
    for (matchStart = from; matchStart <= text.length(); matchStart++) {
      captureCount = 0;
      end = matchPatternFrom(matchStart, 0);
      if (end != NO_MATCH || anchored) {
        return end != NO_MATCH;
      }
    }
    return false;
  }

  /** Finds the match that follows the latest one. */
  boolean findNextMatch() {
    return !anchored && findMatch(end == matchStart ? end + 1 : end);
  }

  /** If the pattern has no captures, capture 0 is the whole match. */
  Object getCapture(int index) {
    if (index >= Math.max(1, captureCount)) {
      throw LuaException.withLocation("invalid capture index");
    }
    if (captureCount == 0) {
      return text.substring(matchStart, end);
    }
    if (captureEnds[index] == UNFINISHED_CAPTURE) {
      throw LuaException.withLocation("unfinished capture");
    }
    return captureEnds[index] == POSITION_CAPTURE
        ? boxNumber(captureStarts[index] + 1)
        : text.substring(captureStarts[index], captureEnds[index]);
  }

  Object[] getCaptures(boolean defaultToWholeMatch) {
    Object[] values = new Object[defaultToWholeMatch ? Math.max(1, captureCount) : captureCount];
    Arrays.setAll(values, this::getCapture);
    return values;
  }

  /**
   * Matches the pattern from {@code patternIndex} against the text from {@code textIndex}. Returns
   * the end index, or {@link #NO_MATCH}.
   */
  private int matchPatternFrom(int textIndex, int patternIndex) {
    interpreter.countStep();
    if (textIndex == NO_MATCH || patternIndex == pattern.length()) {
      return textIndex;
    }
    char patternChar = pattern.charAt(patternIndex);
    char nextChar = getPatternChar(patternIndex + 1);
    if (patternChar == '(') {
      return nextChar == ')'
          ? startCapture(textIndex, patternIndex + 2, POSITION_CAPTURE)
          : startCapture(textIndex, patternIndex + 1, UNFINISHED_CAPTURE);
    } else if (patternChar == ')') {
      return endCapture(textIndex, patternIndex + 1);
    } else if (patternChar == '$' && nextChar == 0) {
      return textIndex == text.length() ? textIndex : NO_MATCH;
    } else if (patternChar == '%' && nextChar == 'b') {
      return matchPatternFrom(matchBalanced(textIndex, patternIndex + 2), patternIndex + 4);
    } else if (patternChar == '%' && nextChar == 'f') {
      return matchFrontier(textIndex, patternIndex + 2);
    } else if (patternChar == '%' && nextChar >= '0' && nextChar <= '9') {
      return matchPatternFrom(matchBackReference(textIndex, nextChar - '1'), patternIndex + 2);
    }
    return matchQuantifiedClass(textIndex, patternIndex, findClassEnd(patternIndex));
  }

  /** Matches a character class with an optional quantifier. */
  private int matchQuantifiedClass(int textIndex, int patternIndex, int classEnd) {
    char quantifier = getPatternChar(classEnd);
    if ("*+?-".indexOf(quantifier) < 0) {
      return matchesSingleChar(textIndex, patternIndex, classEnd)
          ? matchPatternFrom(textIndex + 1, classEnd)
          : NO_MATCH;
    }
    int matchEnd = NO_MATCH;
    int repeatEnd = textIndex;
    if (quantifier == '-') {
      do {
        matchEnd = matchPatternFrom(repeatEnd, classEnd + 1);
      } while (matchEnd == NO_MATCH && matchesSingleChar(repeatEnd++, patternIndex, classEnd));
      return matchEnd;
    }
    while ((quantifier != '?' || repeatEnd == textIndex)
        && matchesSingleChar(repeatEnd, patternIndex, classEnd)) {
      repeatEnd++;
    }
    for (;
        matchEnd == NO_MATCH && repeatEnd >= (quantifier == '+' ? textIndex + 1 : textIndex);
        repeatEnd--) {
      matchEnd = matchPatternFrom(repeatEnd, classEnd + 1);
    }
    return matchEnd;
  }

  private int startCapture(int textIndex, int patternIndex, int endMarker) {
    if (captureCount == MAX_CAPTURES) {
      throw LuaException.withLocation("too many captures");
    }
    captureStarts[captureCount] = textIndex;
    captureEnds[captureCount++] = endMarker;
    int matchEnd = matchPatternFrom(textIndex, patternIndex);
    captureCount -= matchEnd == NO_MATCH ? 1 : 0;
    return matchEnd;
  }

  private int endCapture(int textIndex, int patternIndex) {
    int index = captureCount - 1;
    while (index >= 0 && captureEnds[index] != UNFINISHED_CAPTURE) {
      index--;
    }
    if (index < 0) {
      throw LuaException.withLocation("invalid pattern capture");
    }
    captureEnds[index] = textIndex;
    int matchEnd = matchPatternFrom(textIndex, patternIndex);
    captureEnds[index] = matchEnd == NO_MATCH ? UNFINISHED_CAPTURE : textIndex;
    return matchEnd;
  }

  private int matchBackReference(int textIndex, int index) {
    if (index < 0 || index >= captureCount || captureEnds[index] == UNFINISHED_CAPTURE) {
      throw LuaException.withLocation("invalid capture index");
    }
    int length = captureEnds[index] - captureStarts[index];
    return length >= 0 && text.regionMatches(textIndex, text, captureStarts[index], length)
        ? textIndex + length
        : NO_MATCH;
  }

  private int matchBalanced(int from, int patternIndex) {
    if (getPatternChar(patternIndex + 1) == 0) {
      throw LuaException.withLocation("unbalanced pattern");
    }
    int depth = getTextChar(from) == pattern.charAt(patternIndex) ? 1 : 0;
    for (int textIndex = from + 1; depth > 0 && textIndex < text.length(); textIndex++) {
      char nextChar = text.charAt(textIndex);
      depth +=
          nextChar == pattern.charAt(patternIndex + 1)
              ? -1
              : nextChar == pattern.charAt(patternIndex) ? 1 : 0;
      if (depth == 0) {
        return textIndex + 1;
      }
    }
    return NO_MATCH;
  }

  private int matchFrontier(int textIndex, int patternIndex) {
    if (getPatternChar(patternIndex) != '[') {
      throw LuaException.withLocation("missing '[' after '%f' in pattern");
    }
    int classEnd = findClassEnd(patternIndex);
    return !isInSet(getTextChar(textIndex - 1), patternIndex, classEnd)
            && isInSet(getTextChar(textIndex), patternIndex, classEnd)
        ? matchPatternFrom(textIndex, classEnd)
        : NO_MATCH;
  }

  private int findClassEnd(int patternIndex) {
    if (pattern.charAt(patternIndex) == '%' && getPatternChar(patternIndex + 1) == 0) {
      throw LuaException.withLocation("malformed pattern (ends with '%')");
    }
    if (pattern.charAt(patternIndex) != '[') {
      return patternIndex + (pattern.charAt(patternIndex) == '%' ? 2 : 1);
    }
    int firstMemberIndex = patternIndex + (getPatternChar(patternIndex + 1) == '^' ? 2 : 1);
    for (int setIndex = firstMemberIndex;
        setIndex < pattern.length();
        setIndex += pattern.charAt(setIndex) == '%' ? 2 : 1) {
      if (setIndex > firstMemberIndex && pattern.charAt(setIndex) == ']') {
        return setIndex + 1;
      }
    }
    throw LuaException.withLocation("malformed pattern (missing ']')");
  }

  private boolean matchesSingleChar(int textIndex, int patternIndex, int classEnd) {
    return textIndex < text.length()
        && switch (pattern.charAt(patternIndex)) {
          case '.' -> true;
          case '%' -> isInClass(text.charAt(textIndex), pattern.charAt(patternIndex + 1));
          case '[' -> isInSet(text.charAt(textIndex), patternIndex, classEnd);
          default -> text.charAt(textIndex) == pattern.charAt(patternIndex);
        };
  }

  private boolean isInSet(char c, int patternIndex, int classEnd) {
    boolean negated = pattern.charAt(patternIndex + 1) == '^';
    boolean found = false;
    for (int setIndex = patternIndex + (negated ? 2 : 1);
        !found && setIndex < classEnd - 1;
        setIndex++) {
      char member = pattern.charAt(setIndex);
      if (member == '%') {
        found = isInClass(c, pattern.charAt(++setIndex));
      } else if (setIndex + 3 < classEnd && pattern.charAt(setIndex + 1) == '-') {
        setIndex += 2;
        found = c >= member && c <= pattern.charAt(setIndex);
      } else {
        found = c == member;
      }
    }
    return found != negated;
  }

  private static boolean isInClass(char c, char name) {
    if ("acdlpsuwxzACDLPSUWXZ".indexOf(name) < 0) {
      return c == name;
    }
    boolean isMember =
        c < 128
            && switch (Character.toLowerCase(name)) {
              case 'a' -> Character.isLetter(c);
              case 'c' -> Character.isISOControl(c);
              case 'd' -> Character.isDigit(c);
              case 'l' -> Character.isLowerCase(c);
              case 'p' -> c > ' ' && c < 127 && !Character.isLetterOrDigit(c);
              case 's' -> c == ' ' || (c >= '\t' && c <= '\r');
              case 'u' -> Character.isUpperCase(c);
              case 'w' -> Character.isLetterOrDigit(c);
              case 'x' -> HexFormat.isHexDigit(c);
              default -> c == 0;
            };
    return isMember == Character.isLowerCase(name);
  }

  private char getPatternChar(int patternIndex) {
    return patternIndex < pattern.length() ? pattern.charAt(patternIndex) : 0;
  }

  private char getTextChar(int textIndex) {
    return textIndex >= 0 && textIndex < text.length() ? text.charAt(textIndex) : 0;
  }
}
