package io.seckill.engine;

import io.seckill.engine.config.EngineConfigReader;
import io.seckill.engine.config.EngineStartupException;
import io.seckill.engine.server.EngineServer;

/** An embedded Redis-compatible server. */
public final class Engine implements AutoCloseable {
  private final EngineServer server;

  private Engine(EngineServer server) {
    this.server = server;
  }

  /**
   * Loads the data and starts to listen.
   *
   * @param args {@code [FILE.conf] [--OPTION VALUE]...}, as for {@code redis-server}; {@code --port
   *     0} picks a free port
   * @throws EngineStartupException with one line that names the cause
   */
  public static Engine start(String... args) {
    return new Engine(EngineServer.start(EngineConfigReader.readConfig(args)));
  }

  public int getPort() {
    return server.getPort();
  }

  /**
   * Waits for {@link #close} or a client's {@code SHUTDOWN}. Returns false if the data could not be
   * saved.
   */
  public boolean awaitStop() {
    return server.awaitStop();
  }

  /** Returns after all data is on disk and the port and the data directory are released. */
  @Override
  public void close() {
    server.requestStop();
    awaitStop();
  }
}
