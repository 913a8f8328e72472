package io.seckill.systemtest;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ProjectPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

final class DocumentationLinksTest {
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)");

  static List<Path> listPages() throws IOException {
    List<Path> pages = new ArrayList<>();
    for (Path directory : List.of(ProjectPaths.ROOT, ProjectPaths.ROOT.resolve("docs"))) {
      try (var files = Files.newDirectoryStream(directory, "*.md")) {
        files.forEach(pages::add);
      }
    }
    return pages;
  }

  @ParameterizedTest
  @MethodSource("listPages")
  void resolvesEveryRelativeLinkAndAnchor(Path page) throws IOException {
    for (var link : LINK.matcher(Files.readString(page)).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (!link.group(2).isEmpty()) {
        assertThat(readAnchors(target)).as("%s", target).contains(link.group(2));
      }
    }
  }

  private static List<String> readAnchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(line -> line.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").strip())
        .map(heading -> heading.replace(' ', '-'))
        .toList();
  }
}
