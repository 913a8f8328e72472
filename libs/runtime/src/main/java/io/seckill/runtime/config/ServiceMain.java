package io.seckill.runtime.config;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.runtime.annotations.QuarkusMain;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import org.jboss.logging.Logger;

/**
 * Starts a service. An invalid setting ends the process with a one-line error, before any store is
 * contacted.
 */
@QuarkusMain
public final class ServiceMain {
  private ServiceMain() {}

  public static void main(String... arguments) {
    List<String> errors = EnvironmentVariable.validate(System.getenv());
    if (!errors.isEmpty()) {
      System.err.println(String.join("; ", errors));
      System.exit(1);
    }
    Quarkus.run(arguments);
  }

  /** An unknown name is only a warning, since Kubernetes and users have variables of their own. */
  @Singleton
  static final class UnknownVariableLogger {
    void logUnknownVariables(@Observes StartupEvent event) {
      for (String name : EnvironmentVariable.findUnknownNames(System.getenv())) {
        Logger.getLogger(ServiceMain.class)
            .warnf("%s is not a known setting, and is ignored", name);
      }
    }
  }
}
