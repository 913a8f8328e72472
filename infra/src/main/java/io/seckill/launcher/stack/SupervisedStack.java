package io.seckill.launcher.stack;

import static java.util.Objects.requireNonNull;

import io.seckill.launcher.LauncherException;
import io.seckill.launcher.admin.AdminApiClient;
import io.seckill.launcher.datadir.StackDataDirectory;
import io.seckill.launcher.datadir.StackSecret;
import io.seckill.launcher.datadir.StackStatus;
import io.seckill.launcher.postgres.EmbeddedPostgres;
import io.seckill.launcher.postgres.PostgresUrl;
import io.seckill.launcher.process.PortAllocator;
import io.seckill.launcher.process.ProcessSpec;
import io.seckill.launcher.process.SupervisedProcess;
import io.seckill.launcher.redis.RedisAddress;
import io.seckill.launcher.redis.RedisProbe;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The stores and the services, each a child of this process. One thread calls {@link #start}; any
 * thread may call {@link #close}, also while it starts.
 */
public final class SupervisedStack implements AutoCloseable {

  private static final int CONNECTIONS_PER_REPLICA = 100;

  private final StackSettings settings;
  private final StackDataDirectory dataDirectory;
  private final Consumer<String> progressListener;
  private final Closeable lock;
  private final ServiceInstances services;
  private final @Nullable EmbeddedEngine engine;
  private final @Nullable EmbeddedPostgres postgres;
  private final RedisAddress redis;
  private final PostgresUrl database;
  private final List<SupervisedProcess> storeProcesses = new ArrayList<>();
  private final List<SupervisedProcess> serviceProcesses = new ArrayList<>();
  private boolean ready;
  private boolean closed;

  /** Locks the data directory and allocates the ports. Starts no process. */
  public SupervisedStack(StackSettings settings, Consumer<String> progressListener)
      throws IOException, InterruptedException {
    this.settings = settings;
    this.dataDirectory = settings.dataDirectory();
    this.progressListener = progressListener;
    this.lock = dataDirectory.acquireLock();
    StackSettings.ExternalStores externalStores = settings.externalStores();
    PortAllocator ports = new PortAllocator();
    this.services = new ServiceInstances(settings, ports);
    this.engine =
        externalStores.redis() == null
            ? new EmbeddedEngine(dataDirectory, ports.allocateLoopbackPort())
            : null;
    this.postgres =
        externalStores.postgres() == null
            ? new EmbeddedPostgres(dataDirectory, ports.allocateLoopbackPort())
            : null;
    this.redis = engine == null ? requireNonNull(externalStores.redis()) : engine.getAddress();
    this.database =
        postgres == null ? requireNonNull(externalStores.postgres()) : postgres.getUrl();
  }

  /** Returns the local URL of the first gateway. */
  public String getUrl() {
    return services.getUrl();
  }

  public AdminApiClient createAdminClient() throws IOException {
    return new AdminApiClient(
        URI.create(getUrl()), dataDirectory.getOrCreateSecret(StackSecret.ADMIN_TOKEN));
  }

  /** Returns when every process is ready. */
  public void start() throws IOException, InterruptedException {
    checkExternalStores();
    SupervisedProcess engineProcess = startEngine();
    Map<ServiceInstances.Instance, SupervisedProcess> processesByInstance = new HashMap<>();
    if (dataDirectory.isNew()) {
      // Creating a Postgres cluster takes seconds on one core, and gateways do not need it.
      startServices(ServiceInstances.GATEWAY::equals, processesByInstance);
    }
    startPostgres();
    if (engineProcess != null) {
      engineProcess.awaitReady(() -> RedisProbe.isReady(redis.servers().getFirst()), 0);
    }
    progressListener.accept("Starting the services");
    startServices(name -> true, processesByInstance);
    for (ServiceInstances.Instance instance : services.getInstances().reversed()) {
      requireNonNull(processesByInstance.get(instance))
          .awaitReady(() -> ReadinessProbe.isReady(instance.getUrl()), 0);
      progressListener.accept("  " + instance.name() + " is up");
    }
  }

  /** Records in the status file that startup is complete. */
  public synchronized void markReady() {
    ready = true;
    writeStatus();
  }

  /** Stops the services, then the stores, and waits for all of them. */
  @Override
  public synchronized void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    try (lock) {
      for (List<SupervisedProcess> group : List.of(serviceProcesses, storeProcesses)) {
        for (SupervisedProcess process : group) {
          process.requestStop();
        }
        for (SupervisedProcess process : group) {
          process.awaitStop();
        }
      }
      dataDirectory.deleteStatus();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void checkExternalStores() {
    if (engine == null) {
      RedisProbe.checkExternalRedis(redis);
    }
    if (postgres == null) {
      try {
        database.connect().close();
      } catch (SQLException e) {
        throw new LauncherException("cannot use the Postgres at " + database, e);
      }
    }
  }

  private @Nullable SupervisedProcess startEngine() throws IOException {
    if (engine == null) {
      return null;
    }
    progressListener.accept("Starting the engine");
    return startProcess(engine::prepareProcess, storeProcesses);
  }

  private void startPostgres() throws IOException, InterruptedException {
    if (postgres != null) {
      progressListener.accept("Starting Postgres");
      ProcessSpec spec = postgres.prepareProcess(CONNECTIONS_PER_REPLICA * settings.replicaCount());
      startProcess(() -> spec, storeProcesses)
          .awaitReady(postgres::isReady, EmbeddedPostgres.MAX_STARTUP_EXITS);
    }
  }

  /**
   * Starts the instances that match {@code nameFilter} and are not in {@code processesByInstance}.
   */
  private void startServices(
      Predicate<String> nameFilter,
      Map<ServiceInstances.Instance, SupervisedProcess> processesByInstance)
      throws IOException {
    for (ServiceInstances.Instance instance : services.getInstances().reversed()) {
      if (nameFilter.test(instance.name()) && !processesByInstance.containsKey(instance)) {
        processesByInstance.put(
            instance,
            startProcess(
                () -> services.createProcessSpec(instance, redis, database), serviceProcesses));
      }
    }
  }

  private synchronized SupervisedProcess startProcess(
      SupervisedProcess.SpecFactory specFactory, List<SupervisedProcess> group) throws IOException {
    if (closed) {
      throw new LauncherException("stopped before it was ready");
    }
    SupervisedProcess process =
        SupervisedProcess.startSupervisedProcess(specFactory, this::writeStatus);
    group.add(process);
    writeStatus();
    return process;
  }

  private synchronized void writeStatus() {
    if (closed) {
      return;
    }
    var launcher = StackStatus.ProcessEntry.of("launcher", ProcessHandle.current(), 0);
    var entries =
        Stream.concat(storeProcesses.stream(), serviceProcesses.reversed().stream())
            .map(SupervisedProcess::toStatusEntry)
            // The stores first, then the services in the order of NAMES, as RollingRestart expects.
            .sorted(Comparator.comparing(entry -> ServiceInstances.NAMES.indexOf(entry.name())))
            .toList();
    try {
      dataDirectory.writeStatus(
          new StackStatus(
              getUrl(),
              redis.url(),
              database.toLibpqUrl(),
              settings.externalStores().kafka(),
              ready,
              launcher,
              entries));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
