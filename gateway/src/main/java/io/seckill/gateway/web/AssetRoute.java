package io.seckill.gateway.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.qute.Location;
import io.quarkus.qute.Template;
import io.quarkus.runtime.util.ClassPathUtils;
import io.seckill.domain.crypto.Sha256;
import io.seckill.domain.error.ErrorCode;
import io.seckill.runtime.http.ProblemExceptionMapper;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Serves the scripts and styles in {@code web/}. Their URLs contain a digest of all files, so a
 * browser fetches each once and never mixes two releases. Thread-safe.
 */
@Singleton
final class AssetRoute {
  private static final Map<String, String> MEDIA_TYPES_BY_EXTENSION =
      Map.of("js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");
  private static final Pattern IMPORT_STATEMENT = Pattern.compile("from \"(\\.[^\"]+)\";");

  private final SortedMap<String, String> sourcesByName = new TreeMap<>();
  private final Map<String, StaticAsset> assetsByName = new HashMap<>();
  private final String version;

  AssetRoute(
      ShopBranding branding,
      @Location("theme.css") Template theme,
      @Location("icon.svg") Template icon)
      throws IOException {
    ClassPathUtils.consumeAsPaths(
        Thread.currentThread().getContextClassLoader(), "web", this::loadSources);
    sourcesByName.put("theme.css", theme.data("brand", branding).render());
    sourcesByName.put("icon.svg", icon.data("brand", branding).render());
    sourcesByName.forEach(
        (name, source) ->
            assetsByName.put(
                name,
                new StaticAsset(
                    Objects.requireNonNull(
                        MEDIA_TYPES_BY_EXTENSION.get(name.replaceFirst(".*\\.", "")), name),
                    source.getBytes(UTF_8))));
    version = Sha256.digestToHex(sourcesByName.toString()).substring(0, 12);
  }

  void registerRoute(@Observes Router router) {
    router
        .route("/assets/*")
        .method(HttpMethod.GET)
        .method(HttpMethod.HEAD)
        .handler(this::handleRequest);
  }

  String getBasePath() {
    return "/assets/" + version;
  }

  /** Returns {@code module} and all modules that it imports, for preloading. */
  Set<String> getTransitiveImports(String module) {
    Set<String> modules = new LinkedHashSet<>();
    collectImports(module, modules);
    return modules;
  }

  private void collectImports(String module, Set<String> modules) {
    if (modules.add(module)) {
      IMPORT_STATEMENT
          .matcher(Objects.requireNonNull(sourcesByName.get(module), module))
          .results()
          .forEach(
              match ->
                  collectImports(URI.create(module).resolve(match.group(1)).toString(), modules));
    }
  }

  private void handleRequest(RoutingContext context) {
    String[] segments = context.normalizedPath().split("/", 4);
    StaticAsset asset = segments.length == 4 ? assetsByName.get(segments[3]) : null;
    if (asset == null) {
      ProblemExceptionMapper.sendProblem(context, ErrorCode.NOT_FOUND.toRejection());
    } else {
      // During a rolling upgrade, the page may come from a gateway of another release.
      asset.sendResponse(
          context, segments[2].equals(version) ? StaticAsset.IMMUTABLE_CACHE_CONTROL : "no-store");
    }
  }

  private void loadSources(Path directory) {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        sourcesByName.put(
            directory.relativize(file).toString().replace('\\', '/'), Files.readString(file));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
