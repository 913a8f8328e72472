package io.seckill.domain.sale;

import io.seckill.domain.json.KebabCaseEnum;

/**
 * The lifecycle state of a sale.
 *
 * @param revision increases with each change by an operator; it is the sale's ETag
 */
public record SaleStatus(Stage stage, boolean paused, boolean cancelled, long revision) {
  public static final SaleStatus NEW = new SaleStatus(Stage.CLOSED, false, false, 0);

  /** Stored, so that a clock that steps back cannot reopen a sale. */
  public enum Stage implements KebabCaseEnum {
    /** Written to Redis, but cannot open: pre-warm or an edit is in progress. */
    CLOSED,
    /** Opens automatically at {@code startsAt}. */
    ARMED,
    STARTED,
    ENDED,
    /** Its stock in Redis no longer changes. */
    SEALED
  }

  public SaleStatus withStage(Stage nextStage) {
    return new SaleStatus(nextStage, paused, cancelled, revision);
  }

  public SaleStatus incrementRevision() {
    return new SaleStatus(stage, paused, cancelled, revision + 1);
  }

  /** Returns the effective stage at {@code nowMillis}. */
  public Stage getStageAt(SaleDefinition definition, long nowMillis) {
    if (stage != Stage.ARMED && stage != Stage.STARTED) {
      return stage;
    }
    if (nowMillis >= definition.endsAt()) {
      return Stage.ENDED;
    }
    return nowMillis >= definition.startsAt() ? Stage.STARTED : stage;
  }

  public SalePhase getPhaseAt(SaleDefinition definition, long nowMillis) {
    return switch (getStageAt(definition, nowMillis)) {
      case CLOSED, ARMED -> SalePhase.SCHEDULED;
      case STARTED -> paused ? SalePhase.PAUSED : SalePhase.OPEN;
      case ENDED, SEALED -> SalePhase.ENDED;
    };
  }
}
