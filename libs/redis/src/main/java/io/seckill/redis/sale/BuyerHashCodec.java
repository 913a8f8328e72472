package io.seckill.redis.sale;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Encodes the entries of a sale's buyer list: a 32-bit hash for each shopper. A collision only
 * causes a request to be forwarded that could have been rejected from memory.
 */
public final class BuyerHashCodec {
  private BuyerHashCodec() {}

  /** {@link String#hashCode} is specified, so every instance and release agrees on it. */
  public static int hashShopperId(String shopperId) {
    return shopperId.hashCode();
  }

  public static byte[] encode(List<String> shopperIds) {
    byte[] entry = new byte[shopperIds.size() * Integer.BYTES];
    ByteBuffer hashes = ByteBuffer.wrap(entry);
    shopperIds.forEach(shopperId -> hashes.putInt(hashShopperId(shopperId)));
    return entry;
  }

  public static void decode(byte[] entry, IntConsumer consumer) {
    for (ByteBuffer hashes = ByteBuffer.wrap(entry); hashes.hasRemaining(); ) {
      consumer.accept(hashes.getInt());
    }
  }
}
