package io.seckill.domain.sale;

import io.seckill.domain.json.KebabCaseEnum;

/** A sale's state as the API shows it. */
public enum SalePhase implements KebabCaseEnum {
  SCHEDULED,
  OPEN,
  PAUSED,
  ENDED,
  SETTLED
}
