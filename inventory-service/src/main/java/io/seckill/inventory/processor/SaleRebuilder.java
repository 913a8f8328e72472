package io.seckill.inventory.processor;

import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.SaleState;
import io.seckill.inventory.decision.RecordRestorer;
import io.seckill.inventory.decision.RecordSet;
import io.seckill.inventory.decision.RecordType;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.redis.sale.SaleReader;
import java.util.ArrayList;
import java.util.List;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Restores a sale from Postgres to Redis, under its lock. The head is deleted first and written
 * last, so an interrupted rebuild is detected as data loss and repeated.
 */
final class SaleRebuilder {
  private static final Logger LOG = Logger.getLogger(SaleRebuilder.class);

  private final ProcessorContext context;
  private final SaleKeys keys;
  private final FencedCommit commit;

  SaleRebuilder(ProcessorContext context, SaleKeys keys, FencedCommit commit) {
    this.context = context;
    this.keys = keys;
    this.commit = commit;
  }

  /**
   * Returns the sale's state in its next epoch.
   *
   * @param staleState the state in Redis, if any
   * @param epoch read before this call, so that an owner that is paused here cannot end its
   *     successor's epoch
   */
  SaleState rebuildSale(@Nullable SaleState staleState, long epoch) {
    LOG.warnf("Redis has lost data of sale %s; rebuilding it from Postgres", keys.saleId());
    commit.applyOrThrow(
        staleState == null ? null : staleState.head(),
        buildUnlinks(List.of(keys.head(), keys.verifiedRunId())));
    context.redis().publishInvalidation(keys.saleId());
    SaleState sale = context.recoverySource().startNextEpoch(keys.saleId(), epoch);
    deleteKeys(sale.definition());
    // Postgres has no records of a sale whose first commit was lost.
    if (sale.head().sequence() > 0) {
      restoreRecords(sale);
    }
    commit.applyOrThrow(null, RedisWriteBuilder.buildStateWrites(keys, sale));
    context.redis().publishInvalidation(keys.saleId());
    LOG.warnf(
        "Sale %s resumes after event %d, in epoch %d",
        keys.saleId(), sale.head().sequence(), sale.head().epoch());
    return sale;
  }

  private void restoreRecords(SaleState sale) {
    BatchInputReader reader = new BatchInputReader(context.redis(), keys, context.clock());
    context
        .recoverySource()
        .readEvents(
            keys.saleId(),
            events -> {
              RecordSet quotas =
                  reader.readRecords(RecordType.QUOTAS, RecordRestorer.collectShopperIds(events));
              commit.applyOrThrow(
                  null,
                  RedisWriteBuilder.buildRecordWrites(
                      keys, sale, quotas, RecordRestorer.restoreRecords(events, quotas)));
            });
  }

  /**
   * Keeps the outbox, whose unapplied commits order-service reports as unrecovered, and the waiting
   * room log, which Postgres does not store.
   */
  private void deleteKeys(SaleDefinition definition) {
    new SaleReader(context.redis(), keys.saleId())
        .scanBuyerIds(
            shopperIds ->
                commit.applyOrThrow(
                    null, buildUnlinks(shopperIds.stream().map(keys::shopperOrderIds).toList())));
    List<String> keyNames = new ArrayList<>(keys.listAllKeys(definition.items().keySet()));
    keyNames.removeAll(
        List.of(
            keys.outbox(),
            keys.orderNumberCounter(),
            keys.waitingRoomLog(),
            keys.waitingRoomLogVersion()));
    commit.applyOrThrow(null, buildUnlinks(keyNames));
  }

  private static List<RedisWriteBuilder.Write> buildUnlinks(List<String> keyNames) {
    return keyNames.stream().map(name -> RedisWriteBuilder.Write.of("UNLINK", name)).toList();
  }
}
