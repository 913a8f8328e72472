package io.seckill.harness;

import io.seckill.launcher.datadir.PrivateFiles;
import io.seckill.launcher.process.PortAllocator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * A temporary directory and the resources that use it. Closing it closes them, copies the logs to
 * {@code load-tests/target/logs/NAME}, and deletes the directory. Thread-safe.
 */
public final class TestWorkspace implements AutoCloseable {
  public static final Path LOG_DIRECTORY = ProjectPaths.ROOT.resolve("load-tests/target/logs");

  private final Path root;
  private final Path logDirectory;
  private final Deque<AutoCloseable> resources = new ConcurrentLinkedDeque<>();
  private final PortAllocator ports = new PortAllocator();

  public TestWorkspace(String name) throws IOException {
    this.root =
        PrivateFiles.createTraversableTempDirectory(
            PathUtils.getTempDirectory(), "seckill-" + name + "-");
    this.logDirectory = LOG_DIRECTORY.resolve(name);
  }

  public Path resolve(String name) {
    return root.resolve(name);
  }

  /** Returns a free loopback port. */
  public synchronized int allocatePort() throws IOException {
    return ports.allocateLoopbackPort();
  }

  /**
   * Registers {@code resource} to be closed with this workspace, in reverse order of registration.
   */
  public <T extends AutoCloseable> T register(T resource) {
    resources.push(resource);
    return resource;
  }

  @Override
  public synchronized void close() throws IOException {
    try {
      for (AutoCloseable resource = resources.poll();
          resource != null;
          resource = resources.poll()) {
        resource.close();
      }
    } catch (Exception e) {
      throw new IOException(e);
    }
    if (Files.exists(root)) {
      copyLogs();
      PathUtils.deleteDirectory(root);
    }
  }

  private void copyLogs() throws IOException {
    PathUtils.cleanDirectory(Files.createDirectories(logDirectory));
    try (Stream<Path> paths = Files.walk(root, 3)) {
      for (Path log :
          paths.filter(path -> path.toString().matches(".*[a-z](-\\d+)?\\.log")).toList()) {
        Files.copy(log, logDirectory.resolve(root.relativize(log).toString().replace('/', '-')));
      }
    }
  }
}
