package io.seckill.gateway.sale;

import io.seckill.domain.error.ErrorCode;
import io.seckill.redis.sale.BuyerHashCodec;
import io.seckill.redis.sale.SaleReader;
import io.vertx.core.Future;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The hashes of all shoppers who have had an order in a sale, as of {@code entryCount} entries of
 * the Redis list. Later instances share the set and add to it, which is safe: a false positive only
 * causes a request to be forwarded.
 */
final class BuyerHashSet {
  private static final int PAGE_SIZE = 1000;

  private final Set<Integer> hashes;
  private final int buyerCount;
  private final long entryCount;
  private final byte[] lastEntry;

  private BuyerHashSet(Set<Integer> hashes, long entryCount, byte[] lastEntry) {
    this.hashes = hashes;
    this.buyerCount = hashes.size();
    this.entryCount = entryCount;
    this.lastEntry = lastEntry;
  }

  static BuyerHashSet createEmpty() {
    return new BuyerHashSet(ConcurrentHashMap.newKeySet(), 0, new byte[0]);
  }

  int getBuyerCount() {
    return buyerCount;
  }

  boolean mightContain(String shopperId) {
    return hashes.contains(BuyerHashCodec.hashShopperId(shopperId));
  }

  /** Reads the list until its first {@code targetEntryCount} entries are included. */
  Future<BuyerHashSet> readEntriesUpTo(long targetEntryCount, SaleReader reader) {
    if (targetEntryCount == entryCount) {
      return Future.succeededFuture(this);
    }
    if (targetEntryCount < entryCount) {
      return createEmpty().readEntriesUpTo(targetEntryCount, reader);
    }
    // Re-read the last known entry, to detect that the list has been replaced.
    long fromIndex = Math.max(0, entryCount - 1);
    long toIndex = Math.min(targetEntryCount, entryCount + PAGE_SIZE);
    return reader
        .readBuyerHashes(fromIndex, toIndex)
        .compose(
            page -> {
              if (page.size() < toIndex - fromIndex) {
                return Future.failedFuture(
                    ErrorCode.UNAVAILABLE
                        .withDetail(
                            "The buyer list of sale "
                                + reader.getSaleId()
                                + " changed while it was read")
                        .toException());
              }
              if (entryCount > 0 && !Arrays.equals(page.getFirst(), lastEntry)) {
                return createEmpty().readEntriesUpTo(targetEntryCount, reader);
              }
              page.forEach(entry -> BuyerHashCodec.decode(entry, hashes::add));
              return new BuyerHashSet(hashes, toIndex, page.getLast())
                  .readEntriesUpTo(targetEntryCount, reader);
            });
  }
}
