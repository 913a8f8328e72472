package io.seckill.runtime.client;

/**
 * Another service responded with 401. Callers report it as 503, since the client is not at fault.
 */
final class SecretRejectedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  SecretRejectedException() {
    super("SECKILL_SERVICE_SECRET was rejected", null, false, false);
  }
}
