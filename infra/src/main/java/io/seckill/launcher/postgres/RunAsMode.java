package io.seckill.launcher.postgres;

import com.sun.security.auth.module.UnixSystem;
import io.seckill.launcher.LauncherException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The user that Postgres runs as. Postgres rejects root, so root runs it as {@code nobody}: in a
 * user namespace, which can still access a data directory under root's home, or as the real user
 * where namespaces are not allowed (as in most containers).
 */
enum RunAsMode {
  CURRENT_USER(""),
  NAMESPACE("unshare --user"),
  NOBODY("setpriv --reuid=65534 --regid=65534 --clear-groups");

  private static final int NOBODY_ID = 65_534;

  private final String prefix;

  RunAsMode(String prefix) {
    this.prefix = prefix;
  }

  static RunAsMode detectMode() throws InterruptedException {
    if (new UnixSystem().getUid() != 0) {
      return CURRENT_USER;
    }
    for (RunAsMode mode : List.of(NAMESPACE, NOBODY)) {
      if (mode.runsSuccessfully("true")) {
        return mode;
      }
    }
    throw new LauncherException(
        "Postgres cannot run as root here; run seckill as an ordinary user");
  }

  List<String> buildCommand(String... arguments) {
    Stream<String> prefixArguments =
        Arrays.stream(prefix.split(" ", -1)).filter(word -> !word.isEmpty());
    return Stream.concat(prefixArguments, Arrays.stream(arguments)).toList();
  }

  /** Makes this mode's user the owner of {@code directory}, recursively. */
  void changeOwner(Path directory) throws IOException, InterruptedException {
    if (this == CURRENT_USER) {
      return;
    }
    try (Stream<Path> paths = Files.walk(directory)) {
      for (Path path : paths.toList()) {
        for (String id : List.of("unix:uid", "unix:gid")) {
          Files.setAttribute(path, id, this == NOBODY ? NOBODY_ID : 0, LinkOption.NOFOLLOW_LINKS);
        }
      }
    }
    if (!runsSuccessfully("test", "-w", directory.toString())) {
      throw new LauncherException(
          "Postgres runs as the user nobody, who cannot access "
              + directory
              + "; choose another directory with --data, or run seckill as an ordinary user");
    }
  }

  private boolean runsSuccessfully(String... arguments) throws InterruptedException {
    try {
      return new ProcessBuilder(buildCommand(arguments)).start().waitFor() == 0;
    } catch (IOException notInstalled) {
      return false;
    }
  }
}
