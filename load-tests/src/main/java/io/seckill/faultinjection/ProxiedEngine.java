package io.seckill.faultinjection;

import io.seckill.faultinjection.proxy.FaultInjectingProxy;
import io.seckill.faultinjection.proxy.RespCommandFraming;
import io.seckill.harness.ManagedProcess;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.TestWorkspace;
import io.seckill.harness.stores.RedisServerProcess;
import io.seckill.launcher.LauncherException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** The engine behind a {@link FaultInjectingProxy}, instrumented by {@link PowerLossSimulator}. */
final class ProxiedEngine {
  private final ManagedProcess server;
  private final FaultInjectingProxy proxy;
  private final Path dataDirectory;
  private volatile @Nullable Safeguard disabledSafeguard;
  private volatile boolean commitRewritten;

  ProxiedEngine(TestWorkspace workspace) throws IOException, InterruptedException {
    dataDirectory =
        Files.createDirectories(
            workspace.resolve("engine").resolve(PowerLossSimulator.DATA_DIRECTORY));
    server =
        RedisServerProcess.start(
                workspace,
                "engine",
                PowerLossSimulator.buildEngineCommand(
                    "engine.conf", "--dir", dataDirectory.toString()))
            .awaitReady();
    proxy =
        workspace.register(
            new FaultInjectingProxy(
                workspace.allocatePort(),
                server.getPort(),
                new RespCommandFraming(this::rewriteCommand)));
  }

  ManagedProcess getServer() {
    return server;
  }

  FaultInjectingProxy getProxy() {
    return proxy;
  }

  void disableSafeguard(Safeguard safeguard) throws IOException {
    disabledSafeguard = safeguard;
    if (safeguard == Safeguard.SYNC) {
      PowerLossSimulator.ignoreSyncs(server.getWorkingDirectory());
    }
  }

  /**
   * Throws if {@link #disableSafeguard} has had no effect, as after a change to the commit script
   * or its keys.
   */
  void requireSafeguardWasDisabled() throws IOException {
    boolean effective =
        disabledSafeguard == Safeguard.SYNC
            ? PowerLossSimulator.hasIgnoredSync(server.getWorkingDirectory())
            : commitRewritten;
    if (!effective) {
      throw new LauncherException(
          "disabling "
              + disabledSafeguard
              + " had no effect: its pattern matched no commit or sync");
    }
  }

  void simulatePowerLoss() throws IOException {
    server.kill();
    PowerLossSimulator.truncateUnsyncedData(server.getWorkingDirectory());
  }

  /** Copies the data files while the engine is suspended, like a disk snapshot. */
  Map<Path, byte[]> copyFiles() throws IOException, InterruptedException {
    Map<Path, byte[]> files = new HashMap<>();
    ProcessResult.sendSignal("STOP", List.of(server.getHandle()));
    try {
      for (Path file : PowerLossSimulator.listDataFiles(server.getWorkingDirectory())) {
        files.put(file, Files.readAllBytes(file));
      }
    } finally {
      ProcessResult.sendSignal("CONT", List.of(server.getHandle()));
    }
    return files;
  }

  void restartWithFiles(Map<Path, byte[]> files) throws IOException, InterruptedException {
    server.kill();
    PathUtils.cleanDirectory(dataDirectory);
    for (var file : files.entrySet()) {
      PathUtils.createParentDirectories(file.getKey());
      Files.write(file.getKey(), file.getValue());
    }
    server.restart();
  }

  private List<String> rewriteCommand(List<String> command) {
    Safeguard safeguard = disabledSafeguard;
    if (safeguard == null) {
      return command;
    }
    List<String> rewritten = safeguard.rewriteCommit(command);
    // A replaced script digest does not count: that command is rejected and is no longer a commit.
    if (!rewritten.equals(command) && Safeguard.isCommit(String.join(" ", rewritten))) {
      commitRewritten = true;
    }
    return rewritten;
  }
}
