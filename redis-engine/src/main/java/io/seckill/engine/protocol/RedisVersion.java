package io.seckill.engine.protocol;

/** The Redis version whose behaviour the engine implements and reports to clients. */
public final class RedisVersion {
  public static final String NAME = "7.2.0";

  /** Major, minor and patch version, one byte each. */
  public static final int NUMBER = 0x070200;

  private RedisVersion() {}
}
