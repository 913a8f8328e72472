package io.seckill.launcher.stack;

import io.seckill.launcher.datadir.PrivateFiles;
import io.seckill.launcher.datadir.StackDataDirectory;
import io.seckill.launcher.datadir.StackSecret;
import io.seckill.launcher.process.PortAllocator;
import io.seckill.launcher.process.ProcessSpec;
import io.seckill.launcher.redis.RedisAddress;
import java.io.IOException;
import java.nio.file.Path;

/** The engine in the data directory: durable, bound to loopback, and password-protected. */
final class EmbeddedEngine {
  private final StackDataDirectory dataDirectory;
  private final int port;
  private final String password;

  EmbeddedEngine(StackDataDirectory dataDirectory, int port) throws IOException {
    this.dataDirectory = dataDirectory;
    this.port = port;
    this.password = dataDirectory.getOrCreateSecret(StackSecret.ENGINE_PASSWORD);
  }

  RedisAddress getAddress() {
    return RedisAddress.parse("redis://:" + password + "@" + PortAllocator.LOOPBACK + ":" + port);
  }

  ProcessSpec prepareProcess() throws IOException {
    Path workingDirectory = PrivateFiles.createDirectory(dataDirectory.getEngineDirectory());
    Path configuration = workingDirectory.resolve("engine.conf");
    PrivateFiles.writeAtomically(
        configuration,
        """
        # Overwritten at each start.
        bind %s
        port %d
        requirepass %s
        dir .
        appendonly yes
        appendfsync always
        """
            .formatted(PortAllocator.LOOPBACK, port, password));
    Path log = dataDirectory.createSubdirectory("logs").resolve("engine.log");
    return new ProcessSpec(
        "engine",
        port,
        JvmCommands.buildEngineCommand(configuration),
        ProcessSpec.getBaseEnvironment(),
        workingDirectory,
        log,
        "TERM");
  }
}
