package io.seckill.systemtest.openapi;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seckill.domain.json.Json;
import io.seckill.harness.ProjectPaths;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.openapi.api.SmallRyeOpenAPI;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jboss.jandex.IndexView;
import org.jboss.jandex.Indexer;

/** Runs SmallRye OpenAPI over the compiled classes of all three services at once. */
final class OpenApiScanner {
  private static final List<Path> CLASS_DIRECTORIES =
      Stream.of("libs/domain", "libs/runtime", "gateway", "inventory-service", "order-service")
          .map(module -> ProjectPaths.ROOT.resolve(module + "/target/classes"))
          .toList();

  private OpenApiScanner() {}

  /** Returns the paths under {@code /api} and the schemas, without descriptions. */
  static ObjectNode scanServices() throws IOException {
    var config = new SmallRyeConfigBuilder();
    for (String option :
        List.of("Produces", "Consumes", "StreamingProduces", "StreamingConsumes")) {
      config.withDefaultValue(
          "mp.openapi.extensions.smallrye.default" + option, "application/json");
    }
    List<URL> classPath = new ArrayList<>();
    for (Path directory : CLASS_DIRECTORIES) {
      classPath.add(directory.toUri().toURL());
    }
    IndexView index = indexClasses();
    try (var classLoader = new URLClassLoader(classPath.toArray(URL[]::new))) {
      String json =
          SmallRyeOpenAPI.builder()
              .withConfig(config.build())
              .withIndex(index)
              .withApplicationClassLoader(classLoader)
              .enableStandardStaticFiles(false)
              .build()
              .toJSON();
      ObjectNode document = ((ObjectNode) Json.MAPPER.readTree(json)).retain("paths", "components");
      ObjectNode paths = document.withObjectProperty("paths");
      paths.retain(
          paths
              .propertyStream()
              .map(Map.Entry::getKey)
              .filter(path -> path.startsWith("/api/"))
              .toList());
      new SchemaNormalizer(document).normalize(index);
      return document;
    }
  }

  private static IndexView indexClasses() throws IOException {
    Indexer indexer = new Indexer();
    for (Path directory : CLASS_DIRECTORIES) {
      try (Stream<Path> files = Files.walk(directory)) {
        for (Path file :
            files.filter(path -> path.toString().endsWith(".class")).sorted().toList()) {
          try (InputStream classFile = Files.newInputStream(file)) {
            indexer.index(classFile);
          }
        }
      }
    }
    return indexer.complete();
  }
}
