package io.seckill.inventory.warmup;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.WarmupSale;
import io.seckill.inventory.InventoryTestBase;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.redis.sale.SaleIndexReader;
import io.seckill.runtime.concurrent.Futures;
import jakarta.inject.Inject;
import java.time.Duration;
import org.junit.jupiter.api.Test;

@QuarkusTest
class WarmupSaleResourceTest extends InventoryTestBase {
  private static final WarmupSale WARMUP_SALE = new WarmupSale(3, SaleDefinition.PaymentMode.NONE);

  private final SaleKeys warmupKeys = new SaleKeys(WarmupSale.generateId());
  private final String warmupPath = "/internal/rehearsals/" + warmupKeys.saleId();
  @Inject WarmupSaleService warmupSaleService;

  @Test
  void createsAndDeletesASaleThatIsNotListedAsLive() {
    assertStatus(createRequest(WARMUP_SALE).put(warmupPath), 204);
    assertThat(hasKey(warmupKeys.head())).isTrue();
    assertThat(Futures.await(new SaleIndexReader(redis).readLiveSaleIds()))
        .doesNotContain(warmupKeys.saleId());
    assertStatus(createRequest().delete(warmupPath), 204);
    assertThat(hasKey(warmupKeys.head())).isFalse();
  }

  @Test
  void deletesASaleOnlyAfterItsTtl() {
    assertStatus(createRequest(WARMUP_SALE).put(warmupPath), 204);
    warmupSaleService.deleteAbandonedSales();
    assertThat(hasKey(warmupKeys.head())).isTrue();
    clock.setOffset(Duration.ofMinutes(2));
    warmupSaleService.deleteAbandonedSales();
    assertThat(hasKey(warmupKeys.head())).isFalse();
  }

  @Test
  void rejectsDeletionOfANonWarmupSale() {
    createSale(createSaleBody(1));
    assertRejected(createRequest().delete("/internal/rehearsals/" + saleId), ErrorCode.INVALID);
    assertThat(hasKey(keys.head())).isTrue();
  }
}
