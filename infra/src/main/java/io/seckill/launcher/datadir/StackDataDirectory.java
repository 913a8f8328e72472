package io.seckill.launcher.datadir;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.seckill.launcher.LauncherException;
import io.seckill.launcher.Polling;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The directory that holds all persistent state of one stack. Thread-safe. */
public record StackDataDirectory(Path root) {
  private static final Duration ORPHAN_EXIT_TIMEOUT = Duration.ofSeconds(20);
  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  public StackDataDirectory {
    root = root.toAbsolutePath().normalize();
  }

  /** Locks the directory until the result is closed or this process exits. */
  public Closeable acquireLock() throws IOException, InterruptedException {
    Files.createDirectories(root);
    FileChannel lock =
        FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (lock.tryLock() == null) {
      lock.close();
      String holder =
          findLastStatus().map(status -> " (pid " + status.launcher().pid() + ")").orElse("");
      throw new LauncherException(
          "the data directory "
              + root
              + " is in use by another seckill"
              + holder
              + "; stop it, or choose another with --data");
    }
    if (!Files.exists(getSecretsDirectory())) {
      PrivateFiles.writeAtomically(getNewMarkerFile(), "");
    }
    // The children of a killed launcher exit asynchronously.
    for (StackStatus.ProcessEntry orphan :
        findLastStatus().map(StackStatus::processes).orElse(List.of())) {
      Polling.waitUntil(
          () -> !orphan.isAlive(),
          ORPHAN_EXIT_TIMEOUT,
          "the last run's " + orphan.name() + " (pid " + orphan.pid() + ") did not exit");
    }
    return lock;
  }

  public Path getSecretsDirectory() {
    return root.resolve("secrets");
  }

  public Path getEngineDirectory() {
    return root.resolve("engine");
  }

  public Path getPostgresDataDirectory() {
    return root.resolve("postgres/data");
  }

  /** Whether no start has completed in this directory. */
  public boolean isNew() {
    return Files.exists(getNewMarkerFile());
  }

  public void markStarted() throws IOException {
    Files.deleteIfExists(getNewMarkerFile());
  }

  public Path createSubdirectory(String name) throws IOException {
    return PrivateFiles.createDirectory(root.resolve(name));
  }

  public Path getSecretFile(StackSecret secret) {
    return getSecretsDirectory().resolve(secret.getFileName());
  }

  /** Returns {@code secret} from the environment or from its file, if either has it. */
  public Optional<String> findSecret(StackSecret secret) throws IOException {
    Optional<String> fromEnvironment = secret.fromEnvironment();
    return fromEnvironment.isPresent() || Files.notExists(getSecretFile(secret))
        ? fromEnvironment
        : Optional.of(Files.readString(getSecretFile(secret)).strip());
  }

  /** Returns {@code secret}, and generates it if it is absent. The caller must hold the lock. */
  public String getOrCreateSecret(StackSecret secret) throws IOException {
    if (findSecret(secret).isEmpty()) {
      PrivateFiles.createDirectory(getSecretsDirectory());
      PrivateFiles.writeAtomically(getSecretFile(secret), secret.generateValue() + "\n");
    }
    return findSecret(secret)
        .filter(value -> !value.isEmpty())
        .orElseThrow(() -> new LauncherException(getSecretFile(secret) + " is empty"));
  }

  /** Returns the status that the last launcher wrote, or empty if it stopped cleanly. */
  public Optional<StackStatus> findLastStatus() throws IOException {
    try {
      return Optional.of(JSON.readValue(Files.readString(getStatusFile()), StackStatus.class));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  /** Returns the status of the running stack, or throws if none is running. */
  public StackStatus getRunningStatus() throws IOException {
    return findLastStatus()
        .filter(status -> status.launcher().isAlive())
        .orElseThrow(
            () ->
                new LauncherException(
                    "nothing is running in " + root + "; start it with: seckill up"));
  }

  public void writeStatus(StackStatus stackStatus) throws IOException {
    PrivateFiles.writeAtomically(getStatusFile(), JSON.writeValueAsString(stackStatus));
  }

  public void deleteStatus() throws IOException {
    Files.deleteIfExists(getStatusFile());
  }

  private Path getStatusFile() {
    return root.resolve("running.json");
  }

  private Path getNewMarkerFile() {
    return root.resolve("new");
  }
}
