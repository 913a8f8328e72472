package io.seckill.systemtest.support;

import io.seckill.harness.ProjectPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Extracts the commands of a Markdown page, so that a test can run them. */
public final class MarkdownScript {
  private static final Pattern SHELL_BLOCK =
      Pattern.compile("^```sh\\n(.*?)^```", Pattern.DOTALL | Pattern.MULTILINE);

  private MarkdownScript() {}

  /** Returns the {@code sh} blocks of the page at {@code relativePath}, joined into one script. */
  public static String extractShellBlocks(String relativePath) throws IOException {
    return SHELL_BLOCK
        .matcher(Files.readString(ProjectPaths.ROOT.resolve(relativePath)))
        .results()
        .map(block -> block.group(1))
        .collect(Collectors.joining());
  }
}
