package io.seckill.orders.shopper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.domain.json.Json;
import io.seckill.domain.shopper.ShopperChange;
import io.seckill.orders.OrderServiceGoldenFiles;
import org.junit.jupiter.api.Test;

class ShopperRecordDigestTest {
  @Test
  void computesTheVersion1Digests() {
    assertThat(OrderServiceGoldenFiles.readLines("shopper-record-digests.txt"))
        .isNotEmpty()
        .allSatisfy(
            line -> {
              String[] digestAndJson = line.split(" ", 2);
              ShopperChange change =
                  Json.read(digestAndJson[1].getBytes(UTF_8), ShopperChange.class);
              assertThat(ShopperRecordVersion.of(change).digest()).hasToString(digestAndJson[0]);
            });
  }
}
