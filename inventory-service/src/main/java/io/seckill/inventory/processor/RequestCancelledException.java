package io.seckill.inventory.processor;

/** A caller with commands in the batch has disconnected. Nothing was committed. */
final class RequestCancelledException extends RuntimeException {
  private static final long serialVersionUID = 1;

  RequestCancelledException() {
    super(null, null, false, false);
  }
}
