package io.seckill.engine.config;

/** The engine cannot start. The message is one line for the operator. */
public final class EngineStartupException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public EngineStartupException(String message) {
    super(message);
  }

  public EngineStartupException(String message, Throwable cause) {
    super(message, cause);
  }
}
