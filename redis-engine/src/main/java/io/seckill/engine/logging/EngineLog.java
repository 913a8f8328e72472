package io.seckill.engine.logging;

import java.time.Instant;

/** Writes the engine's diagnostic messages to standard error, one per line. */
public final class EngineLog {
  private EngineLog() {}

  public static void logWarning(String message) {
    System.err.println(Instant.now() + " " + message.replaceAll("\\p{Cntrl}", " "));
  }

  public static void logError(String message, Throwable cause) {
    logWarning(message);
    cause.printStackTrace(System.err);
  }
}
