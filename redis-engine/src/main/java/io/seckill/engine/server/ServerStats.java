package io.seckill.engine.server;

import java.util.Map;
import java.util.TreeMap;

/** The counters of {@code INFO}. */
final class ServerStats {
  final Map<String, Long> errorCounts = new TreeMap<>();
  long lastClientId;
  long connectionCount;
  long rejectedConnectionCount;
  long commandCount;
  long errorReplyCount;
  long bytesIn;
  long bytesOut;
  long outputLimitDisconnectCount;
  long commandsPerSecond;
  long peakBytes;

  private long previousCommandCount;

  void countError(String reply, long delta) {
    int spaceIndex = reply.indexOf(' ');
    String code =
        spaceIndex < 0 || spaceIndex > 32 || !reply.substring(0, spaceIndex).matches("\\w+")
            ? "ERR"
            : reply.substring(0, spaceIndex);
    errorReplyCount += delta;
    // Scripts can generate an unbounded number of error codes.
    if (errorCounts.size() < 128 || errorCounts.containsKey(code)) {
      errorCounts.merge(code, delta, Long::sum);
    }
  }

  void updatePerSecondStats(long usedBytes) {
    commandsPerSecond = Math.max(0, commandCount - previousCommandCount);
    previousCommandCount = commandCount;
    peakBytes = Math.max(peakBytes, usedBytes);
  }

  void reset() {
    errorCounts.clear();
    connectionCount = 0;
    rejectedConnectionCount = 0;
    commandCount = 0;
    errorReplyCount = 0;
    bytesIn = 0;
    bytesOut = 0;
    outputLimitDisconnectCount = 0;
    peakBytes = 0;
  }
}
