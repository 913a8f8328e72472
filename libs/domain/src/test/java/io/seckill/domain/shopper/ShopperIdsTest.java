package io.seckill.domain.shopper;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShopperIdsTest {
  @ParameterizedTest
  @ValueSource(strings = {"ann", "a b+c", "100%", "{x}:y", "zoë/😀", "erased:1"})
  void anEncodedIdIsSafeInAKeyAndRoundTrips(String id) {
    assertThat(ShopperIds.fromMintedId(id)).matches("[A-Za-z0-9._%-]+");
    assertThat(ShopperIds.toDisplayId(ShopperIds.fromMintedId(id))).isEqualTo(id);
  }
}
