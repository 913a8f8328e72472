package io.seckill.engine.protocol;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Buffers the RESP2 or RESP3 replies of one client. Writing never throws, because that would
 * interrupt a command between its modification and its log record. Instead, a write that does not
 * fit sets {@link #hasOverflowed}.
 */
public final class ReplyBuffer implements ByteSink {
  private static final int MAX_RETAINED_BYTES = 128 * 1024;
  private static final int HEADER_BYTES = 24;
  private static final int NO_MARK = -1;
  private static final byte[] OK = ByteStrings.of("+OK\r\n");

  private byte[] bytes = ByteStrings.EMPTY;
  private int size;
  private boolean resp3;
  private boolean overflowed;

  public boolean isResp3() {
    return resp3;
  }

  public void setResp3(boolean resp3) {
    this.resp3 = resp3;
  }

  public byte[] getBytes() {
    return bytes;
  }

  public int getSize() {
    return size;
  }

  /** Whether bytes were dropped, in which case the buffer must not be sent or read. */
  public boolean hasOverflowed() {
    return overflowed;
  }

  public static RedisCommandException createOverflowError() {
    return new RedisCommandException("OOM the reply is too large for this heap");
  }

  public int getMark() {
    return overflowed ? NO_MARK : size;
  }

  /** Discards the bytes written and any overflow since {@link #getMark} returned {@code mark}. */
  public void resetToMark(int mark) {
    if (mark != NO_MARK) {
      size = mark;
      overflowed = false;
    }
  }

  public void clear() {
    resetToMark(0);
    if (bytes.length > MAX_RETAINED_BYTES) {
      bytes = ByteStrings.EMPTY;
    }
  }

  public void writeOk() {
    writeRawBytes(OK, 0, OK.length);
  }

  public void writeSimpleString(String text) {
    writeLine('+', text);
  }

  public void writeError(String text) {
    writeLine('-', text);
  }

  public void writeInteger(long value) {
    writeHeader(':', value);
  }

  /** Writes the integer 1 or 0 in both protocols. */
  public void writeFlag(boolean value) {
    writeInteger(value ? 1 : 0);
  }

  public void writeNull() {
    writeLine(resp3 ? '_' : '$', resp3 ? "" : "-1");
  }

  public void writeNullArray() {
    writeLine(resp3 ? '_' : '*', resp3 ? "" : "-1");
  }

  public void writeArrayHeader(long length) {
    writeHeader('*', length);
  }

  public void writeMapHeader(long pairCount) {
    writeHeader(resp3 ? '%' : '*', resp3 ? pairCount : 2 * pairCount);
  }

  public void writeSetHeader(long length) {
    writeHeader(resp3 ? '~' : '*', length);
  }

  public void writePushHeader(int length) {
    writeHeader(resp3 ? '>' : '*', length);
  }

  /**
   * Starts a list that is nested in RESP3 and flat in RESP2. Start each pair with {@link
   * #writePairHeader}.
   */
  public void writePairListHeader(long count) {
    writeArrayHeader(resp3 ? count : 2 * count);
  }

  public void writePairHeader() {
    if (resp3) {
      writeArrayHeader(2);
    }
  }

  public void writeDouble(double value) {
    long integerPart = (long) value;
    if (!resp3 && integerPart == value && integerPart > 0 && integerPart < 1L << 53) {
      writeBulk(ByteStrings.of(integerPart));
    } else {
      writeDouble(RedisNumbers.formatDouble(value));
    }
  }

  public void writeDouble(String digits) {
    if (resp3) {
      writeLine(',', digits);
    } else {
      writeBulk(digits);
    }
  }

  public void writeVerbatimString(String format, String text) {
    byte[] body = ByteStrings.of(resp3 ? format + ":" + text : text);
    writeBlob(resp3 ? '=' : '$', body, 0, body.length);
  }

  public void writeBulk(String text) {
    writeBulk(ByteStrings.of(text));
  }

  public void writeBulk(byte @Nullable [] value) {
    if (value == null) {
      writeNull();
    } else {
      writeBlob('$', value, 0, value.length);
    }
  }

  @Override
  public void accept(byte[] value, int offset, int length) {
    writeBlob('$', value, offset, length);
  }

  public void writeBulkArray(Collection<byte[]> values) {
    writeArrayHeader(values.size());
    values.forEach(this::writeBulk);
  }

  public void writeStringArray(Collection<String> values) {
    writeArrayHeader(values.size());
    values.forEach(this::writeBulk);
  }

  /** Writes the key of a map entry; the caller writes its value next. */
  public ReplyBuffer writeMapKey(String name) {
    writeBulk(name);
    return this;
  }

  /** Replaces line breaks with spaces, so that {@code text} cannot inject another reply. */
  public void writeLine(char typeByte, String text) {
    if (!ensureCapacity(text.length() + 3L)) {
      return;
    }
    bytes[size++] = (byte) typeByte;
    for (int i = 0; i < text.length(); i++) {
      char nextChar = text.charAt(i);
      bytes[size++] = (byte) (nextChar == '\r' || nextChar == '\n' ? ' ' : nextChar);
    }
    writeLineEnd();
  }

  public void writeRawBytes(byte[] encoded, int offset, int length) {
    if (!ensureCapacity(length)) {
      return;
    }
    System.arraycopy(encoded, offset, bytes, size, length);
    size += length;
  }

  public void appendBuffer(ReplyBuffer other) {
    overflowed |= other.overflowed;
    writeRawBytes(other.bytes, 0, other.size);
  }

  private void writeBlob(char typeByte, byte[] value, int offset, int length) {
    if (!ensureCapacity(HEADER_BYTES + 2L + length)) {
      return;
    }
    writeHeader(typeByte, length);
    System.arraycopy(value, offset, bytes, size, length);
    size += length;
    writeLineEnd();
  }

  private void writeHeader(char typeByte, long number) {
    if (!ensureCapacity(HEADER_BYTES)) {
      return;
    }
    bytes[size++] = (byte) typeByte;
    if (number >= 0 && number < 10) {
      bytes[size++] = (byte) ('0' + number);
    } else {
      size += RedisNumbers.getDecimalLength(number);
      RedisNumbers.writeDigits(number, bytes, size);
    }
    writeLineEnd();
  }

  private void writeLineEnd() {
    bytes[size] = '\r';
    bytes[size + 1] = '\n';
    size += 2;
  }

  private boolean ensureCapacity(long length) {
    return length <= bytes.length - size || growBuffer(size + length + 64);
  }

  private boolean growBuffer(long minCapacity) {
    overflowed |= minCapacity > ByteStrings.MAX_ARRAY_BYTES;
    if (!overflowed) {
      try {
        bytes = ByteStrings.growArray(bytes, minCapacity);
      } catch (OutOfMemoryError e) {
        overflowed = true;
      }
    }
    return !overflowed;
  }
}
