package io.seckill.launcher;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** An error that the user can correct. Its message is printed without a stack trace. */
public final class LauncherException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public LauncherException(String message) {
    super(message);
  }

  public LauncherException(String message, Throwable cause) {
    super(message + ": " + describeError(cause), cause);
  }

  /**
   * Describes {@code error} in one line. The JDK's file exceptions name only the file, so this adds
   * the reason.
   */
  public static String describeError(Throwable error) {
    String message = error.getMessage();
    if (message == null) {
      return error instanceof ConnectException ? "connection refused" : error.toString();
    }
    return switch (error) {
      case NoSuchFileException e -> e.getFile() + ": no such file or directory";
      case AccessDeniedException e -> e.getFile() + ": permission denied";
      case FileAlreadyExistsException e -> e.getFile() + ": file already exists";
      case UncheckedIOException e -> describeError(requireNonNull(e.getCause()));
      default -> message.strip().replaceAll("\\s*\\R\\s*", " ");
    };
  }
}
