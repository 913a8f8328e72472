package io.seckill.engine;

import io.seckill.engine.config.EngineStartupException;
import java.util.List;

/** Runs the engine as a program: {@code [FILE.conf] [--OPTION VALUE]...}. */
public final class EngineMain {
  private EngineMain() {}

  public static void main(String[] args) {
    if (args.length == 1 && List.of("-h", "--help").contains(args[0])) {
      System.out.println(
          "Usage: seckill engine [FILE.conf] [--port 6379] [--dir DIR] [--OPTION VALUE]...");
      System.out.println("The options have the names of redis-server's. See docs/engine.md.");
      return;
    }
    Engine engine;
    try {
      engine = Engine.start(args);
    } catch (EngineStartupException failure) {
      System.err.println(failure.getMessage());
      System.exit(1);
      return;
    }
    // Runtime.halt sets the exit status, which would otherwise report the signal.
    Runnable stopEngine =
        () -> {
          engine.close();
          Runtime.getRuntime().halt(engine.awaitStop() ? 0 : 1);
        };
    Runtime.getRuntime().addShutdownHook(new Thread(stopEngine, "engine-stop"));
    System.out.println("Ready to accept connections on port " + engine.getPort());
    engine.awaitStop();
    System.exit(0);
  }
}
