package io.seckill.gateway.sse;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import io.seckill.gateway.GatewayTestBase;
import io.seckill.gateway.sale.LiveSaleFixture;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Iterator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SaleEventStreamRouteTest extends GatewayTestBase {
  @Test
  void sendsEachStateChangeAndEndsAtSettlement() throws Exception {
    var sale = new LiveSaleFixture(redis);
    URI uri = URI.create("http://localhost:" + RestAssured.port + sale.getPath() + "/events");

    try (HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        Stream<String> lines =
            client
                .send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofLines())
                .body()) {
      Iterator<String> events = lines.filter(line -> line.startsWith("data: ")).iterator();
      assertThat(events.next()).contains("\"state\":\"open\"", "\"available\":10");
      sale.sellAllUnits();
      assertThat(events.next()).contains("\"soldOut\":true");
      sale.settleSale();
      assertThat(events.next()).contains("\"state\":\"settled\"");
      assertThat(events.hasNext()).isFalse();
    }
  }

  @Test
  void returns204ForASettledSaleAnd404ForAnUnknownOne() {
    var sale = new LiveSaleFixture(redis);
    sale.settleSale();

    givenAnonymous().get(sale.getPath() + "/events").then().statusCode(204);
    givenAnonymous().get("/api/sales/unknown/events").then().statusCode(404);
  }
}
