package io.seckill.gateway.auth;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.domain.sale.AdmissionPolicy;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AudiencePolicyTest {
  @ParameterizedTest
  @CsvSource({
    "ANYONE, MINTED OPENID CONFIRMED UNCONFIRMED",
    "CONFIRMED, MINTED OPENID CONFIRMED",
    "OWN, MINTED OPENID"
  })
  void admitsOnlyTheListedPrincipalKinds(AdmissionPolicy.Audience audience, String expectedKinds) {
    assertThat(
            Arrays.stream(ShopperPrincipal.Kind.values())
                .filter(
                    kind ->
                        AudiencePolicy.checkEligibility(audience, new ShopperPrincipal("ann", kind))
                            == null)
                .map(ShopperPrincipal.Kind::name))
        .containsExactlyInAnyOrder(expectedKinds.split(" "));
  }
}
