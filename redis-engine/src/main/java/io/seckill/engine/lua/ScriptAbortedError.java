package io.seckill.engine.lua;

/** Aborts a script; {@code pcall} cannot catch it. */
public final class ScriptAbortedError extends Error {
  private static final long serialVersionUID = 1;

  public ScriptAbortedError(String reply) {
    super(reply, null, false, false);
  }
}
