package io.seckill.launcher.cli;

import io.seckill.launcher.LauncherException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;

/** While open, handles SIGINT and SIGTERM by closing a resource and exiting with a given status. */
public final class ShutdownHook implements AutoCloseable {
  /** The exit status of a command that was interrupted. */
  public static final int INTERRUPTED_EXIT_STATUS = 130;

  private final Thread hook;

  public ShutdownHook(AutoCloseable resource, int exitStatus) {
    hook =
        new Thread(
            () -> Runtime.getRuntime().halt(closeResource(resource) ? exitStatus : 1), "stop");
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Blocks until the process ends. */
  void awaitShutdown() throws InterruptedException {
    new CountDownLatch(1).await();
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shutdownInProgress) {
      // A failure on this thread was caused by the shutdown, so block rather than report it.
      new Semaphore(0).acquireUninterruptibly();
    }
  }

  private static boolean closeResource(AutoCloseable resource) {
    System.out.println("Stopping");
    try {
      resource.close();
      return true;
    } catch (Exception e) {
      SeckillCommand.printError(LauncherException.describeError(e));
      return false;
    }
  }
}
