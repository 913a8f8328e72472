package io.seckill.gateway.admin;

import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Maps each admin API path to the service that handles it, and to its required role. */
final class AdminRouteTable {
  static final String PATH_PREFIX = "/api/admin/";

  enum Destination {
    GATEWAY,
    INVENTORY_SERVICE,
    ORDER_SERVICE
  }

  /**
   * One row of the table.
   *
   * @param method null for any method
   * @param pattern path segments, where "*" matches one segment and a final "**" any number
   */
  private record Route(@Nullable HttpMethod method, List<String> pattern, Destination destination) {
    static Route of(String pattern, Destination destination) {
      return new Route(null, splitPath(pattern), destination);
    }

    boolean matchesRequest(HttpMethod requestMethod, List<String> segments) {
      if (method != null && !method.equals(requestMethod)) {
        return false;
      }
      for (int i = 0; i < pattern.size(); i++) {
        String expected = pattern.get(i);
        if (expected.equals("**")) {
          return true;
        }
        if (i == segments.size() || !(expected.equals("*") || expected.equals(segments.get(i)))) {
          return false;
        }
      }
      return segments.size() == pattern.size();
    }
  }

  /** The first match applies. */
  private static final List<Route> ROUTES =
      List.of(
          Route.of("session", Destination.GATEWAY),
          Route.of("shopper-tokens", Destination.GATEWAY),
          Route.of("orders/*/cancel", Destination.GATEWAY),
          new Route(HttpMethod.DELETE, splitPath("shoppers/**"), Destination.GATEWAY),
          Route.of("sales/*/live", Destination.GATEWAY),
          Route.of("sales/*/readiness", Destination.GATEWAY),
          Route.of("sales/*/orders.csv", Destination.ORDER_SERVICE),
          Route.of("sales/*/history", Destination.ORDER_SERVICE),
          Route.of("sales/**", Destination.INVENTORY_SERVICE),
          Route.of("products/**", Destination.INVENTORY_SERVICE),
          Route.of("pictures/**", Destination.INVENTORY_SERVICE),
          Route.of("operators/**", Destination.INVENTORY_SERVICE),
          Route.of("actions/**", Destination.INVENTORY_SERVICE),
          Route.of("**", Destination.ORDER_SERVICE));

  /**
   * These issue credentials, which would outlive the revocation of the operator who requested them.
   */
  private static final List<String> CREDENTIAL_PATH_PREFIXES =
      List.of("operators", "shopper-tokens");

  private AdminRouteTable() {}

  /** Returns the normalised request path, relative to {@link #PATH_PREFIX}. */
  static String getRelativePath(RoutingContext context) {
    String path = context.normalizedPath();
    return path.substring(Math.min(PATH_PREFIX.length(), path.length()));
  }

  static Destination findDestination(HttpMethod method, String relativePath) {
    List<String> segments = splitPath(relativePath);
    return ROUTES.stream()
        .filter(route -> route.matchesRequest(method, segments))
        .findFirst()
        .orElseThrow()
        .destination();
  }

  static boolean requiresAdminToken(HttpMethod method, String relativePath) {
    return !method.equals(HttpMethod.GET)
        && CREDENTIAL_PATH_PREFIXES.stream().anyMatch(relativePath::startsWith);
  }

  private static List<String> splitPath(String path) {
    return Arrays.stream(path.split("/", -1)).filter(segment -> !segment.isEmpty()).toList();
  }
}
