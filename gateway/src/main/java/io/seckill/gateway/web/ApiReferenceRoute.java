package io.seckill.gateway.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.quarkus.qute.Location;
import io.quarkus.qute.Template;
import io.seckill.domain.json.Json;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Serves the OpenAPI document at Quarkus's default paths, and a Swagger UI page for it. */
@Singleton
final class ApiReferenceRoute {
  private record ReferenceAssets(StaticAsset yaml, StaticAsset json, StaticAsset page) {}

  /** Swagger UI assigns HTML strings, so this is the only page without Trusted Types. */
  private static final String CONTENT_SECURITY_POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
          + " img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  private static final String PAGE_PATH = "/api/docs";

  private final AssetRoute assets;
  private final Template template;
  private @Nullable Future<ReferenceAssets> representations;

  ApiReferenceRoute(AssetRoute assets, @Location("reference.html") Template template) {
    this.assets = assets;
    this.template = template;
  }

  /**
   * A single route for GET and HEAD, so that a Buy request skips it after one method comparison.
   */
  void registerRoute(@Observes Router router) {
    router.route().method(HttpMethod.GET).method(HttpMethod.HEAD).handler(this::handleRequest);
  }

  private void handleRequest(RoutingContext context) {
    switch (context.normalizedPath()) {
      case PAGE_PATH,
          PAGE_PATH + "/",
          "/q/openapi",
          "/q/openapi.yaml",
          "/q/openapi.yml",
          "/q/openapi.json" ->
          getRepresentations(context)
              .onComplete(loaded -> sendRepresentation(context, loaded), context::fail);
      default -> context.next();
    }
  }

  private static void sendRepresentation(RoutingContext context, ReferenceAssets representations) {
    String path = context.normalizedPath();
    if (path.startsWith(PAGE_PATH)) {
      context.response().putHeader("Content-Security-Policy", CONTENT_SECURITY_POLICY);
      representations.page().sendResponse(context, "no-store");
    } else {
      boolean isJson =
          path.endsWith(".json") || (!path.contains(".") && isJsonRequested(context.request()));
      (isJson ? representations.json() : representations.yaml()).sendResponse(context, "no-store");
    }
  }

  private static boolean isJsonRequested(HttpServerRequest request) {
    String acceptHeader = String.valueOf(request.getHeader(HttpHeaders.ACCEPT));
    return request
        .getParam("format", acceptHeader.contains("application/json") ? "json" : "")
        .equalsIgnoreCase("json");
  }

  /**
   * Loads on the first request and off the event loop, so that neither startup nor orders are
   * delayed.
   */
  private synchronized Future<ReferenceAssets> getRepresentations(RoutingContext context) {
    if (representations == null) {
      representations = context.vertx().executeBlocking(this::loadRepresentations, false);
    }
    return representations;
  }

  private ReferenceAssets loadRepresentations() throws IOException {
    try (InputStream file = ApiReferenceRoute.class.getResourceAsStream("/META-INF/openapi.yaml")) {
      byte[] yaml = requireNonNull(file).readAllBytes();
      return new ReferenceAssets(
          new StaticAsset("application/yaml", yaml),
          new StaticAsset("application/json", Json.toBytes(new YAMLMapper().readTree(yaml))),
          new StaticAsset(
              "text/html", template.data("assets", assets.getBasePath()).render().getBytes(UTF_8)));
    }
  }
}
