package io.seckill.orders.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The differences that an audit found. Those beyond {@link #MAX_MESSAGES} are only counted. */
final class AuditDifferences {
  private static final int MAX_MESSAGES = 100;
  private final List<String> messages = new ArrayList<>();
  private long omittedCount;

  void addMessage(String message) {
    if (messages.size() < MAX_MESSAGES) {
      messages.add(message);
    } else {
      omittedCount++;
    }
  }

  List<String> getMessages() {
    return omittedCount == 0
        ? messages
        : Stream.concat(messages.stream(), Stream.of("And " + omittedCount + " more.")).toList();
  }
}
