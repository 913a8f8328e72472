package io.seckill.runtime.concurrent;

import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;

/** Starts the {@link BackgroundLoop}s that run until the service shuts down. Thread-safe. */
@Singleton
public final class BackgroundLoops {
  private final List<BackgroundLoop> loops = new CopyOnWriteArrayList<>();

  /** The parameters are those of {@link BackgroundLoop}. */
  public BackgroundLoop start(String taskName, Duration interval, BooleanSupplier task) {
    BackgroundLoop loop = new BackgroundLoop(taskName, interval, task);
    loops.add(loop);
    return loop.start();
  }

  void closeAll(@Observes ShutdownEvent event) {
    loops.forEach(BackgroundLoop::close);
  }
}
