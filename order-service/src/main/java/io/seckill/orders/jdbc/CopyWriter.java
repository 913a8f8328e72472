package io.seckill.orders.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyIn;

/**
 * Writes rows in the text format of {@code COPY}, in chunks, so that Postgres stores one while the
 * next is encoded.
 */
final class CopyWriter implements AutoCloseable {
  private static final int CHUNK_CHARACTERS = 32 << 10;

  private final CopyIn copyIn;
  private final StringBuilder chunk = new StringBuilder();

  CopyWriter(CopyIn copyIn) {
    this.copyIn = copyIn;
  }

  void writeRow(List<@Nullable Object> row) throws SQLException {
    for (Object value : row) {
      chunk.append(value == null ? "\\N" : escapeText(value.toString())).append('\t');
    }
    chunk.setCharAt(chunk.length() - 1, '\n');
    if (chunk.length() >= CHUNK_CHARACTERS) {
      flushChunk();
    }
  }

  void finishCopy() throws SQLException {
    flushChunk();
    copyIn.endCopy();
  }

  /**
   * Cancels an unfinished {@code COPY}, which would block every later statement on the connection.
   */
  @Override
  public void close() throws SQLException {
    if (copyIn.isActive()) {
      copyIn.cancelCopy();
    }
  }

  private void flushChunk() throws SQLException {
    byte[] bytes = chunk.toString().getBytes(UTF_8);
    copyIn.writeToCopy(bytes, 0, bytes.length);
    copyIn.flushCopy();
    chunk.setLength(0);
  }

  private static String escapeText(String text) {
    return text.replace("\\", "\\\\")
        .replace("\t", "\\t")
        .replace("\n", "\\n")
        .replace("\r", "\\r");
  }
}
