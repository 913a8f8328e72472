package io.seckill.loadgen;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Accumulates and parses one HTTP/1.1 response with a lower-case {@code content-length} header. */
final class ResponseBuffer {
  private static final byte[] CONTENT_LENGTH = "\r\ncontent-length: ".getBytes(US_ASCII);
  private static final byte[] BLANK_LINE = "\r\n\r\n".getBytes(US_ASCII);
  private static final byte[] ID_FIELD = "{\"id\":\"".getBytes(US_ASCII);
  private static final byte[] QUOTE = {'"'};

  private byte[] bytes = new byte[1024];
  private int length;
  private int bodyIndex;

  /**
   * Appends the first {@code count} bytes of {@code source}, and returns whether the response is
   * complete.
   */
  boolean appendBytes(ByteBuffer source, int count) {
    if (length + count > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * (length + count));
    }
    source.get(0, bytes, length, count);
    length += count;
    bodyIndex = findEndOfMatch(BLANK_LINE, 0, length);
    return bodyIndex >= 0
        && length - bodyIndex >= parseIntAt(findEndOfMatch(CONTENT_LENGTH, 0, bodyIndex));
  }

  int getStatus() {
    return parseIntAt("HTTP/1.1 ".length());
  }

  String getBody() {
    return new String(bytes, bodyIndex, length - bodyIndex, UTF_8);
  }

  /** Returns the value of the body's leading {@code id} field, or null if it has none. */
  @Nullable String findId() {
    int startIndex = findEndOfMatch(ID_FIELD, bodyIndex, length);
    return startIndex < 0
        ? null
        : new String(
            bytes,
            startIndex,
            findEndOfMatch(QUOTE, startIndex, length) - 1 - startIndex,
            US_ASCII);
  }

  void clear() {
    length = 0;
    bodyIndex = 0;
  }

  /** Returns the index after the first match of {@code pattern}, or -1. */
  private int findEndOfMatch(byte[] pattern, int fromIndex, int toIndex) {
    for (int index = fromIndex; index + pattern.length <= toIndex; index++) {
      if (bytes[index] == pattern[0]
          && Arrays.equals(bytes, index, index + pattern.length, pattern, 0, pattern.length)) {
        return index + pattern.length;
      }
    }
    return -1;
  }

  /** Returns 0 if {@code fromIndex} is negative. */
  private int parseIntAt(int fromIndex) {
    int number = 0;
    for (int index = fromIndex; index >= 0 && Character.isDigit(bytes[index]); index++) {
      number = 10 * number + bytes[index] - '0';
    }
    return number;
  }
}
