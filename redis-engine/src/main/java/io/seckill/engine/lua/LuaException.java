package io.seckill.engine.lua;

/**
 * A Lua error. {@link LuaInterpreter#toErrorValue} converts it to the value that a script receives.
 */
public final class LuaException extends RuntimeException {
  private static final long serialVersionUID = 1;

  final transient Object value;

  /** Whether the source location must still be prepended to the message. */
  final boolean needsLocation;

  private LuaException(Object value, boolean needsLocation) {
    super(LuaValues.toLuaString(value), null, false, false);
    this.value = value;
    this.needsLocation = needsLocation;
  }

  public static LuaException of(Object value) {
    return new LuaException(value, false);
  }

  public static LuaException withLocation(String message) {
    return new LuaException(message, true);
  }
}
