package io.seckill.engine.protocol;

/** An error reply. The message starts with its code, such as {@code ERR}. */
public final class RedisCommandException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public RedisCommandException(String reply) {
    super(reply, null, false, false);
  }

  public String getReply() {
    return String.valueOf(getMessage());
  }

  public static RedisCommandException of(String text) {
    return new RedisCommandException("ERR " + text);
  }

  public static RedisCommandException createSyntaxError() {
    return of("syntax error");
  }

  public static RedisCommandException createNoSuchKeyError() {
    return of("no such key");
  }

  public static RedisCommandException createArityError(String command) {
    return of("wrong number of arguments for '" + command + "' command");
  }

  public static RedisCommandException createWrongTypeError() {
    return new RedisCommandException(
        "WRONGTYPE Operation against a key holding the wrong kind of value");
  }

  public static RedisCommandException createOutOfMemoryError() {
    return new RedisCommandException("OOM command not allowed when used memory > 'maxmemory'.");
  }
}
