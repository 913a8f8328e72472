package io.seckill.runtime.concurrent;

import io.smallrye.health.api.HealthGroup;
import jakarta.inject.Singleton;
import java.util.List;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;

/**
 * Fails while the last run of any background task has failed. It has its own group, because a
 * Postgres outage must neither restart a service nor stop it from selling.
 */
@HealthGroup("background-tasks")
@Singleton
final class BackgroundTaskHealthCheck implements HealthCheck {
  @Override
  public HealthCheckResponse call() {
    List<String> failingTasks = TaskMonitor.listFailingTasks();
    HealthCheckResponseBuilder response =
        HealthCheckResponse.named("background-tasks").status(failingTasks.isEmpty());
    failingTasks.forEach(taskName -> response.withData(taskName, "failing"));
    return response.build();
  }
}
