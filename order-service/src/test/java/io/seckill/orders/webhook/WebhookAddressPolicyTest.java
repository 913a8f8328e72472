package io.seckill.orders.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.smallrye.common.net.Inet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Classifies address literals. Nothing is looked up, and no connection is made. */
class WebhookAddressPolicyTest {
  private final WebhookAddressPolicy defaultPolicy = new WebhookAddressPolicy(List.of());

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.0.0.0",
        "127.0.0.1",
        "127.8.9.10",
        "10.1.2.3",
        "172.16.0.1",
        "172.31.255.255",
        "192.168.1.1",
        "169.254.1.1",
        "100.64.0.1",
        "224.0.0.1",
        "255.255.255.255",
        "::",
        "::1",
        "fe80::1",
        "fd00::1",
        "ff02::1",
        "::ffff:10.0.0.1",
        "::10.0.0.1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
        "2001::1"
      })
  void rejectsANonPublicAddress(String address) {
    assertThat(defaultPolicy.isAllowed(Inet.parseInetAddressOrFail(address))).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "11.0.0.1",
        "172.15.255.255",
        "172.32.0.1",
        "100.128.0.1",
        "223.255.255.1",
        "2a00::1"
      })
  void allowsAPublicAddress(String address) {
    assertThat(defaultPolicy.isAllowed(Inet.parseInetAddressOrFail(address))).isTrue();
  }

  @Test
  void allowsOnlyTheConfiguredPrivateNetworks() {
    WebhookAddressPolicy addressPolicy =
        new WebhookAddressPolicy(List.of("10.1.0.0/16", " fd00::/8"));

    assertThat(
            Stream.of("10.1.9.9", "fd00::7", "10.2.0.1", "127.0.0.1")
                .map(Inet::parseInetAddressOrFail)
                .map(addressPolicy::isAllowed))
        .containsExactly(true, true, false, false);
  }

  @Test
  void reportsAnInvalidCidrBlock() {
    assertThatThrownBy(() -> new WebhookAddressPolicy(List.of("10.1.0.0-16")))
        .hasMessageContaining("10.1.0.0-16");
  }
}
