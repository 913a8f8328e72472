package io.seckill.runtime.config;

import io.quarkus.arc.DefaultBean;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;

/** Provides the wall clock. A test replaces it with its own {@link Clock} bean. */
@Singleton
final class ClockProducer {
  @Produces
  @Singleton
  @DefaultBean
  Clock produceClock() {
    return Clock.systemUTC();
  }
}
