package io.seckill.engine.storage;

import io.seckill.engine.logging.EngineLog;
import java.io.IOException;
import java.util.function.Consumer;

/** A task on its own thread. The event loop polls for its completion between commit cycles. */
final class BackgroundStorageJob {
  interface Task {
    void run() throws IOException;
  }

  final String name;
  private final Thread thread;
  private final Consumer<Boolean> onCompletion;
  private volatile boolean succeeded;
  private volatile boolean cancelled;

  BackgroundStorageJob(String name, Task task, Consumer<Boolean> onCompletion) {
    this.name = name;
    this.onCompletion = onCompletion;
    this.thread =
        Thread.ofPlatform().name("engine-" + name).daemon().unstarted(() -> runTask(task));
    thread.start();
  }

  private void runTask(Task task) {
    try {
      task.run();
      succeeded = true;
    } catch (IOException | OutOfMemoryError e) {
      if (!cancelled) {
        EngineLog.logWarning("The background " + name + " failed: " + e);
      }
    }
  }

  boolean isDone() {
    return !thread.isAlive();
  }

  /** Must be called on the event loop thread, after {@link #isDone} returns true. */
  void runCompletionCallback() {
    onCompletion.accept(succeeded);
  }

  void cancel() {
    cancelled = true;
    // An interrupt closes the channel in use, which for a sync job is the log itself.
    if (!name.equals("sync")) {
      thread.interrupt();
    }
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
