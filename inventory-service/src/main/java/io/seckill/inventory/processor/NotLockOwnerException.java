package io.seckill.inventory.processor;

/** Another instance owns the sale's lock. Nothing was committed. */
final class NotLockOwnerException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The owner's {@code host:port}; empty if its token has no address. */
  final String ownerAddress;

  NotLockOwnerException(String ownerAddress) {
    super("The sale's lock is owned by '" + ownerAddress + "'", null, false, false);
    this.ownerAddress = ownerAddress;
  }
}
