package io.seckill.gateway.monitoring;

import io.seckill.domain.error.Validation;
import io.seckill.gateway.auth.Roles;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The data of the console's live view. */
@Path("/api/admin/sales/{id}/live")
@RolesAllowed(Roles.OPERATOR)
@RunOnVirtualThread
public final class LiveStatisticsResource {
  private static final long DEFAULT_WINDOW_SECONDS = 60;

  private final LiveStatisticsService statistics;

  LiveStatisticsResource(LiveStatisticsService statistics) {
    this.statistics = statistics;
  }

  /** {@code seconds} is the length of the traffic history. */
  @GET
  public LiveStatistics getLiveStatistics(
      @RestPath("id") String saleId, @RestQuery @Nullable String seconds) {
    Validation.require(
        seconds == null || seconds.matches("\\d{1,9}"), "seconds", "must be a whole number");
    long windowSeconds =
        Validation.requireInRange(
            "seconds",
            seconds == null ? DEFAULT_WINDOW_SECONDS : Long.parseLong(seconds),
            1,
            TrafficRecorder.RETENTION.toSeconds());
    return statistics.collectStatistics(saleId, windowSeconds);
  }
}
