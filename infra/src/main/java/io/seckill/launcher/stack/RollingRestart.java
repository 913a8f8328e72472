package io.seckill.launcher.stack;

import io.seckill.launcher.LauncherException;
import io.seckill.launcher.Polling;
import io.seckill.launcher.datadir.StackDataDirectory;
import io.seckill.launcher.datadir.StackStatus;
import io.seckill.launcher.process.PortAllocator;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * Stops the services of a running stack one at a time, and waits until the launcher has restarted
 * each.
 */
public final class RollingRestart {
  private static final Duration RESTART_TIMEOUT = Duration.ofMinutes(2);

  private RollingRestart() {}

  public static void restartServices(
      StackDataDirectory dataDirectory, Consumer<String> progressListener)
      throws IOException, InterruptedException {
    StackStatus stackStatus = dataDirectory.getRunningStatus();
    if (!stackStatus.ready()) {
      throw new LauncherException("the stack in " + dataDirectory.root() + " is still starting");
    }
    for (StackStatus.ProcessEntry entry : stackStatus.processes().reversed()) {
      if (ServiceInstances.NAMES.contains(entry.name())) {
        String name = entry.name() + " on port " + entry.port();
        String host =
            entry.name().equals(ServiceInstances.GATEWAY)
                ? URI.create(stackStatus.url()).getHost()
                : PortAllocator.LOOPBACK;
        progressListener.accept("Restarting " + name);
        StackStatus.ProcessEntry previous =
            dataDirectory.getRunningStatus().getProcessByPort(entry.port());
        ProcessHandle.of(previous.pid())
            .filter(process -> previous.isAlive())
            .ifPresent(ProcessHandle::destroy);
        Polling.waitUntil(
            () ->
                dataDirectory.getRunningStatus().getProcessByPort(previous.port()).pid()
                        != previous.pid()
                    && ReadinessProbe.isReady("http://" + host + ":" + previous.port()),
            RESTART_TIMEOUT,
            name + " did not restart");
      }
    }
  }
}
