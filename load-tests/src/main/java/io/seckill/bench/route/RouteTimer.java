package io.seckill.bench.route;

import io.seckill.bench.statistics.Stopwatch;
import io.seckill.harness.ApiClient;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.ShopperClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Times one call of each route and command, as a new shopper and an operator. Braces in a route are
 * placeholders for ids.
 */
final class RouteTimer {
  private final RouteFixture fixture;
  private final OperatorClient operator;
  private final Map<String, String> idsByPlaceholder = new HashMap<>();
  private final Map<String, Double> millisByCall = new LinkedHashMap<>();

  RouteTimer(RouteFixture fixture) {
    this.fixture = fixture;
    this.operator = fixture.target().operator();
    idsByPlaceholder.put("sale", fixture.activeSale().id());
    idsByPlaceholder.put("sku", fixture.activeSale().getFirstSku());
    idsByPlaceholder.put("queued", fixture.queueSale().id());
    idsByPlaceholder.put("soldOut", fixture.soldOutSale().id());
    idsByPlaceholder.put("raffle", fixture.openRaffle().id());
    idsByPlaceholder.put("drawn", fixture.drawnRaffle().id());
  }

  /** Returns the latency of each call in milliseconds. */
  Map<String, Double> timeAllCalls() throws Exception {
    ShopperClient shopper = operator.createShopper();
    idsByPlaceholder.put("shopper", shopper.id());
    timePublicRoutes(operator.createAnonymousClient());
    timeAccountRoutes(operator.createAnonymousClient().withHeader("Seckill-Csrf", "1"));
    timeShopperDataRoutes(shopper.api());
    timeOrderRoutes(shopper.api());
    timeAdmissionRoutes(shopper.api());
    timeAdminReads(operator.api());
    timeAdminWrites(operator.api());
    timeCommands();
    return millisByCall;
  }

  private void timePublicRoutes(ApiClient anonymous) {
    timeRequest(
        anonymous,
        "POST /api/sales/{sale}/views",
        Map.of("visitor", OperatorClient.createUniqueId("visitor")));
    timeRequests(
        anonymous,
        """
        GET /
        GET /sales/{sale}
        GET /sales/{sale}/items/{sku}
        GET /admin/sales/{sale}
        GET /api/time
        GET /api/sales
        GET /api/sales/{sale}
        GET /api/sales/{sale}/interest
        GET /api/sales/{drawn}/draw
        GET /api/best-sellers?period=week
        GET /api/account/options
        """);
  }

  private void timeAccountRoutes(ApiClient anonymous) {
    var form =
        Map.of(
            "email",
            OperatorClient.createUniqueId("a") + "@shop.example",
            "password",
            OperatorClient.createUniqueId("password"));
    timeRequest(anonymous, "POST /api/account", form);
    timeRequest(anonymous, "POST /api/account/session", form);
  }

  private void timeShopperDataRoutes(ApiClient shopper) {
    var address = Map.of("name", "Ann", "line1", "Quay 1", "city", "Kiel", "country", "DE");
    idsByPlaceholder.put(
        "address", timeRequest(shopper, "POST /api/addresses", address).getField("id"));
    timeRequest(shopper, "PUT /api/sales/{sale}/cart/{sku}", Map.of("quantity", 1));
    timeRequests(
        shopper,
        """
        GET /api/sales/{sale}/cart
        GET /api/addresses
        DELETE /api/addresses/{address}
        PUT /api/likes/{sku}?sale={sale}
        GET /api/likes
        DELETE /api/likes/{sku}
        PUT /api/follows?brand=Alp
        GET /api/follows
        DELETE /api/follows?brand=Alp
        GET /api/feed
        """);
  }

  private void timeOrderRoutes(ApiClient shopper) {
    idsByPlaceholder.put(
        "order",
        timeRequest(shopper, "POST /api/sales/{sale}/cart/order", Map.of()).getField("id"));
    timeRequests(
        shopper, "GET /api/orders\nGET /api/orders/{order}\nPOST /api/orders/{order}/cancel");
    Object orderRequest = ShopperClient.buildOrderRequest(fixture.activeSale().getFirstSku(), 1);
    idsByPlaceholder.put(
        "order",
        timeRequest(shopper, "POST /api/sales/{sale}/orders", orderRequest).getField("id"));
    timeRequests(shopper, "POST /api/orders/{order}/pay");
  }

  private void timeAdmissionRoutes(ApiClient shopper) {
    timeRequest(
        shopper,
        "POST /api/sales/{soldOut}/waitlist",
        ShopperClient.buildOrderRequest(fixture.soldOutSale().getFirstSku(), 1));
    timeRequest(
        shopper,
        "POST /api/sales/{raffle}/raffle",
        ShopperClient.buildOrderRequest(fixture.openRaffle().getFirstSku(), 1));
    timeRequests(
        shopper,
        """
        GET /api/sales/{soldOut}/waitlist
        DELETE /api/sales/{soldOut}/waitlist
        GET /api/sales/{raffle}/raffle
        DELETE /api/sales/{raffle}/raffle
        POST /api/sales/{queued}/queue
        GET /api/sales/{queued}/queue
        """);
  }

  private void timeAdminReads(ApiClient admin) {
    timeRequests(
        admin,
        """
        GET /api/admin/sales
        GET /api/admin/sales/{sale}
        GET /api/admin/sales/{sale}/live
        GET /api/admin/sales/{sale}/readiness
        GET /api/admin/sales/{sale}/history
        GET /api/admin/sales/{sale}/audit
        GET /api/admin/sales/{sale}/orders.csv
        GET /api/admin/audience.csv?all=bought-in:{drawn}
        GET /api/admin/products
        GET /api/admin/products?q=nowhere
        GET /api/admin/products/{sku}
        GET /api/admin/orders
        GET /api/admin/orders?q={shopper}
        GET /api/admin/orders?sale={sale}&state=refunded
        GET /api/admin/orders/{order}
        GET /api/admin/shoppers/{shopper}
        GET /api/admin/refunds-due
        GET /api/admin/parked
        GET /api/admin/webhooks
        GET /api/admin/operators
        GET /api/admin/actions
        """);
  }

  private void timeAdminWrites(ApiClient admin) {
    timeRequest(admin, "POST /api/admin/shopper-tokens", Map.of("shoppers", List.of("ann")));
    var product = Map.of("name", "Boot", "listPrice", 100, "currency", "EUR", "stock", 5);
    timeRequest(admin, "PUT /api/admin/products/{sku}", product);
    timeRequest(admin, "POST /api/admin/sales/{sale}/items/{sku}/stock", Map.of("add", 1));
    timeRequest(admin, "POST /api/admin/orders/{order}/cancel", Map.of("restock", true));
    var saleRequest = OperatorClient.buildSaleRequest(List.of(operator.createItem(1, 1)), Map.of());
    idsByPlaceholder.put(
        "new", timeRequest(admin, "POST /api/admin/sales", saleRequest).getField("id"));
    timeRequests(
        admin,
        """
        POST /api/admin/sales/{sale}/pause
        POST /api/admin/sales/{sale}/resume
        POST /api/admin/sales/{new}/cancel
        DELETE /api/admin/shoppers/{shopper}
        """);
  }

  private void timeCommands() throws Exception {
    Path backup = fixture.catalog().resolveSibling("backup.tar.gz");
    timeCommand("status");
    timeCommand("import", fixture.catalog());
    timeCommand("audit", fixture.activeSale().id());
    timeCommand("export", fixture.activeSale().id());
    timeCommand("verify-draw", fixture.drawnRaffle().id());
    timeCommand("backup", backup);
    Files.delete(backup);
  }

  private void timeCommand(Object... arguments) throws Exception {
    Object[] commandLine =
        Stream.concat(
                Stream.of(arguments),
                Stream.of("--data", fixture.target().stack().getDataDirectory()))
            .toArray();
    millisByCall.put(
        "seckill " + arguments[0],
        1000
            * Stopwatch.measureSeconds(
                () -> ProcessResult.runLauncher(commandLine).requireSuccess()));
  }

  private void timeRequests(ApiClient client, String routes) {
    routes.lines().forEach(route -> timeRequest(client, route, ""));
  }

  private ApiResponse timeRequest(ApiClient client, String route, Object body) {
    String resolvedRoute = route;
    for (var id : idsByPlaceholder.entrySet()) {
      resolvedRoute = resolvedRoute.replace("{" + id.getKey() + "}", id.getValue());
    }
    ApiClient keyedClient =
        client.withHeader("Idempotency-Key", OperatorClient.createUniqueId("key"));
    long startNanos = System.nanoTime();
    ApiResponse response = keyedClient.send(resolvedRoute, body).requireSuccess();
    millisByCall.put(route, (System.nanoTime() - startNanos) / 1e6);
    return response;
  }
}
