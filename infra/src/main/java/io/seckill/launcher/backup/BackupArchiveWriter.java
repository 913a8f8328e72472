package io.seckill.launcher.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.NullInputStream;

/** Writes a backup: a gzipped tar of files that may change while they are read. */
final class BackupArchiveWriter implements Closeable {
  /** The name of the first entry, which holds {@link #FORMAT} and the backup time on two lines. */
  static final String MANIFEST = "seckill-backup";

  static final String FORMAT = "format 1";

  private final Path root;
  private final TarArchiveOutputStream tar;

  /** Entries are named by their path under {@code root}. */
  BackupArchiveWriter(Path root, OutputStream out) throws IOException {
    this.root = root;
    GzipParameters gzipParameters = new GzipParameters();
    gzipParameters.setCompressionLevel(Deflater.BEST_SPEED);
    gzipParameters.setBufferSize(1 << 16);
    this.tar =
        new TarArchiveOutputStream(
            new GzipCompressorOutputStream(new BufferedOutputStream(out), gzipParameters));
    tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
    tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
    addText(root.resolve(MANIFEST), FORMAT + "\n" + Instant.now() + "\n");
  }

  void addText(Path path, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    addEntry(path, bytes.length, new ByteArrayInputStream(bytes));
  }

  /** Adds {@code file} at its current size, padded with zeros if it shrinks during the copy. */
  void addFile(Path path, FileChannel file) throws IOException {
    addEntry(path, file.size(), Channels.newInputStream(file));
  }

  /**
   * Adds {@code path} recursively, except paths that match {@code isExcluded} or are deleted during
   * the copy.
   */
  void addTree(Path path, Predicate<Path> isExcluded) throws IOException {
    if (isExcluded.test(path)) {
      return;
    }
    try {
      if (Files.isDirectory(path)) {
        tar.putArchiveEntry(new TarArchiveEntry(root.relativize(path) + "/"));
        tar.closeArchiveEntry();
        try (Stream<Path> children = Files.list(path)) {
          for (Path child : children.sorted().toList()) {
            addTree(child, isExcluded);
          }
        }
      } else {
        try (FileChannel file = FileChannel.open(path)) {
          addFile(path, file);
        }
      }
    } catch (NoSuchFileException deleted) {
      // Postgres deletes files while it runs; WAL replay accounts for them.
    }
  }

  @Override
  public void close() throws IOException {
    tar.close();
  }

  private void addEntry(Path path, long size, InputStream content) throws IOException {
    TarArchiveEntry entry = new TarArchiveEntry(root.relativize(path).toString());
    entry.setSize(size);
    entry.setMode(0600);
    tar.putArchiveEntry(entry);
    long copiedBytes = IOUtils.copyLarge(content, tar, 0, size);
    IOUtils.copyLarge(new NullInputStream(size - copiedBytes), tar);
    tar.closeArchiveEntry();
  }
}
