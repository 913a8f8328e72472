package io.seckill.gateway.monitoring;

import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Whether a sale could open now, and the result of each check. */
@Schema(name = "Readiness")
public record SaleReadiness(boolean ready, List<CheckResult> checks) {
  /** {@code problem} is absent if the check passed. */
  @Schema(name = "ReadinessFinding")
  public record CheckResult(String check, @Nullable String problem) {}
}
