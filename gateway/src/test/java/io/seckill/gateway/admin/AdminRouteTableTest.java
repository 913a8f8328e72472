package io.seckill.gateway.admin;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.http.HttpMethod;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdminRouteTableTest {
  @ParameterizedTest
  @CsvSource({
    "POST, session, GATEWAY",
    "GET, session/, GATEWAY",
    "POST, orders/o-1/cancel, GATEWAY",
    "GET, orders/o-1, ORDER_SERVICE",
    "DELETE, shoppers/ann, GATEWAY",
    "GET, shoppers/ann, ORDER_SERVICE",
    "GET, sales/noon/live, GATEWAY",
    "GET, sales/live, INVENTORY_SERVICE",
    "GET, sales, INVENTORY_SERVICE",
    "POST, sales/noon/items/mug/stock, INVENTORY_SERVICE",
    "GET, sales/noon/orders.csv, ORDER_SERVICE",
    "GET, sales/noon/history/, ORDER_SERVICE",
    "POST, products/import, INVENTORY_SERVICE",
    "GET, productsx, ORDER_SERVICE",
    "GET, '', ORDER_SERVICE"
  })
  void findsTheDestination(String method, String path, AdminRouteTable.Destination expected) {
    assertThat(AdminRouteTable.findDestination(HttpMethod.valueOf(method), path))
        .isEqualTo(expected);
  }
}
