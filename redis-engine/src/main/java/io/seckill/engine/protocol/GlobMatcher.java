package io.seckill.engine.protocol;

/** Matches Redis glob patterns without recursion, in O(pattern length * text length) time. */
public final class GlobMatcher {
  private GlobMatcher() {}

  public static boolean matches(String pattern, String text) {
    return matches(ByteStrings.of(pattern), ByteStrings.of(text));
  }

  public static boolean matches(byte[] pattern, byte[] text) {
    int patternIndex = 0;
    int indexAfterStar = -1;
    int starMatchEnd = 0;
    int textIndex = 0;
    while (textIndex < text.length) {
      if (patternIndex < pattern.length && pattern[patternIndex] == '*') {
        indexAfterStar = ++patternIndex;
        starMatchEnd = textIndex;
        continue;
      }
      patternIndex =
          patternIndex < pattern.length ? matchElement(pattern, patternIndex, text[textIndex]) : -1;
      if (patternIndex >= 0) {
        textIndex++;
      } else if (indexAfterStar < 0) {
        return false;
      } else {
        patternIndex = indexAfterStar;
        textIndex = ++starMatchEnd;
      }
    }
    while (patternIndex < pattern.length && pattern[patternIndex] == '*') {
      patternIndex++;
    }
    return patternIndex == pattern.length;
  }

  /**
   * Returns the next pattern index if the element at {@code patternIndex} matches {@code textByte},
   * or -1.
   */
  private static int matchElement(byte[] pattern, int patternIndex, byte textByte) {
    if (pattern[patternIndex] == '[') {
      return matchClass(pattern, patternIndex + 1, textByte);
    }
    if (pattern[patternIndex] == '\\' && patternIndex + 1 < pattern.length) {
      return pattern[patternIndex + 1] == textByte ? patternIndex + 2 : -1;
    }
    return pattern[patternIndex] == '?' || pattern[patternIndex] == textByte
        ? patternIndex + 1
        : -1;
  }

  private static int matchClass(byte[] pattern, int fromIndex, byte textByte) {
    boolean negated = fromIndex < pattern.length && pattern[fromIndex] == '^';
    boolean found = false;
    int patternIndex = negated ? fromIndex + 1 : fromIndex;
    for (; patternIndex < pattern.length && pattern[patternIndex] != ']'; patternIndex++) {
      if (pattern[patternIndex] == '\\' && patternIndex + 1 < pattern.length) {
        found |= pattern[++patternIndex] == textByte;
      } else if (patternIndex + 2 < pattern.length && pattern[patternIndex + 1] == '-') {
        found |=
            textByte >= Math.min(pattern[patternIndex], pattern[patternIndex + 2])
                && textByte <= Math.max(pattern[patternIndex], pattern[patternIndex + 2]);
        patternIndex += 2;
      } else {
        found |= pattern[patternIndex] == textByte;
      }
    }
    return found == negated ? -1 : Math.min(patternIndex + 1, pattern.length);
  }
}
