package io.seckill.domain.sale;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A sale's state at one sequence number, and the checks that need no other input. inventory-service
 * runs them for each command, and the gateway runs them on its cached copy.
 */
public record SaleState(
    Head head,
    @JsonProperty("terms") SaleDefinition definition,
    SaleStatus status,
    Map<String, Stock> stock) {

  public Stock getStock(String sku) {
    return stock.getOrDefault(sku, Stock.NONE);
  }

  public SalePhase getPhaseAt(long nowMillis) {
    return status.getPhaseAt(definition, nowMillis);
  }

  public boolean isSealed() {
    return status.stage() == SaleStatus.Stage.SEALED;
  }

  /** Whether no item has available or held units. */
  public boolean isSoldOut() {
    return !hasStockMatching(item -> item.available() > 0 || item.held() > 0);
  }

  public boolean hasOrderableUnits() {
    return hasStockMatching(item -> item.getOrderableUnits() > 0);
  }

  public boolean hasHolds() {
    return stock.values().stream().anyMatch(item -> item.held() > 0);
  }

  /**
   * Checks window, limit and stock, in that order. Returns null if a shopper with no orders can buy
   * {@code units}.
   */
  public @Nullable Rejection checkFirstOrder(Map<String, Long> units, long nowMillis) {
    Rejection rejection = checkWindow(nowMillis);
    if (rejection == null) {
      rejection = checkLimit(units, Map.of());
    }
    return rejection == null ? checkStock(units) : rejection;
  }

  public @Nullable Rejection checkWindow(long nowMillis) {
    return switch (getPhaseAt(nowMillis)) {
      case OPEN -> null;
      case SCHEDULED -> ErrorCode.NOT_STARTED.toRejection();
      case PAUSED -> ErrorCode.PAUSED.toRejection();
      case ENDED, SETTLED -> ErrorCode.ENDED.toRejection();
    };
  }

  public @Nullable Rejection checkLimit(Map<String, Long> units, Map<String, Long> ownedUnits) {
    for (Map.Entry<String, Long> line : units.entrySet()) {
      long limit = definition.getItem(line.getKey()).limitPerShopper();
      if (line.getValue() + ownedUnits.getOrDefault(line.getKey(), 0L) > limit) {
        return ErrorCode.LIMIT_REACHED.withDetail(
            "The limit for " + line.getKey() + " is " + limit + " per shopper");
      }
    }
    return null;
  }

  /**
   * Returns the stock rejection for {@code units}, or null. Precedence: {@code SOLD_OUT}, {@code
   * ALL_HELD}, {@code NOT_ENOUGH}.
   */
  public @Nullable Rejection checkStock(Map<String, Long> units) {
    Rejection rejection = null;
    for (Map.Entry<String, Long> line : units.entrySet()) {
      String sku = line.getKey();
      Stock item = getStock(sku);
      if (item.getOrderableUnits() >= line.getValue()) {
        continue;
      }
      if (item.available() == 0 && item.held() == 0) {
        return ErrorCode.SOLD_OUT.withDetail(sku + " is sold out");
      }
      if (item.getOrderableUnits() == 0) {
        rejection = ErrorCode.ALL_HELD.withDetail("All units of " + sku + " are held");
      } else if (rejection == null) {
        rejection =
            ErrorCode.NOT_ENOUGH.withDetail(
                "Only " + item.getOrderableUnits() + " of " + sku + " left");
      }
    }
    return rejection;
  }

  private boolean hasStockMatching(Predicate<Stock> predicate) {
    for (Stock item : stock.values()) {
      if (predicate.test(item)) {
        return true;
      }
    }
    return false;
  }
}
