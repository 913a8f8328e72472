package io.seckill.gateway.waitingroom;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * An open-addressing map from shopper hash to ticket, with 16 to 32 bytes and no object per entry.
 * Keys are uniformly random, so they are not hashed again. One thread at a time may write; reads
 * are lock-free.
 */
final class TicketIndex {
  static final int NONE = 0;

  private record HashTable(AtomicLongArray hashes, AtomicIntegerArray tickets) {
    HashTable(int slotCount) {
      this(new AtomicLongArray(slotCount), new AtomicIntegerArray(slotCount));
    }

    /** Returns the slot that contains {@code shopperHash}, or the free slot for it. */
    int findSlot(long shopperHash) {
      int mask = hashes.length() - 1;
      int slot = (int) (shopperHash >>> 1) & mask;
      for (long storedHash = hashes.get(slot);
          storedHash != shopperHash && storedHash != 0;
          storedHash = hashes.get(slot)) {
        slot = (slot + 1) & mask;
      }
      return slot;
    }

    void putTicket(long shopperHash, int ticket) {
      int slot = findSlot(shopperHash);
      tickets.setRelease(slot, ticket);
      hashes.setRelease(slot, shopperHash);
    }
  }

  private volatile HashTable table = new HashTable(16);
  private int size;

  int getTicket(long shopperHash) {
    HashTable current = table;
    int slot = current.findSlot(shopperHash);
    return current.hashes().get(slot) == shopperHash ? current.tickets().get(slot) : NONE;
  }

  void putTicket(long shopperHash, int ticket) {
    if (getTicket(shopperHash) == NONE && ++size > table.hashes().length() / 4 * 3) {
      HashTable resized = new HashTable(2 * table.hashes().length());
      streamHashes()
          .forEach(existingHash -> resized.putTicket(existingHash, getTicket(existingHash)));
      table = resized;
    }
    table.putTicket(shopperHash, ticket);
  }

  LongStream streamHashes() {
    AtomicLongArray hashes = table.hashes();
    return IntStream.range(0, hashes.length())
        .mapToLong(hashes::get)
        .filter(shopperHash -> shopperHash != 0);
  }
}
