package io.seckill.orders.shopper;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;

/** Callers hold {@link ShopperRecordRepository#lockRecords}. */
@Singleton
class ShopperBatchCounterRepository
    implements PanacheRepositoryBase<ShopperBatchCounterEntity, Integer> {
  private static final int ROW_ID = 1;

  long getBatchCount() {
    return findById(ROW_ID).batchCount;
  }

  void setBatchCount(long batchCount) {
    findById(ROW_ID).batchCount = batchCount;
  }
}
