package io.seckill.gateway.ratelimit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.gateway.config.GatewayConfigFactory;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClientAddressResolverTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ignores an untrusted peer's header | 192.0.2.1 | 198.51.100.7 | 192.0.2.1
          accepts a trusted proxy's header | 10.0.0.1 | 198.51.100.7 | 198.51.100.7
          ignores entries set by the client | 10.0.0.1 | 203.0.113.9, 198.51.100.7 | 198.51.100.7
          follows chained proxies | 10.0.0.1 | 198.51.100.7, 10.0.0.2 | 198.51.100.7
          joins repeated headers | 10.0.0.1 | 203.0.113.9;198.51.100.7;10.0.0.2 | 198.51.100.7
          strips a port | 10.0.0.1 | 198.51.100.7:4711 | 198.51.100.7
          uses the proxy for an invalid entry | 10.0.0.1 | 198.51.100.7, unknown | 10.0.0.1
          uses the proxy for an empty header | 10.0.0.1 | , | 10.0.0.1
          truncates IPv6 to a /64 | 2001:db8:0:1:a:b:c:d | '' | 2001:db8:0:1::/64
          accepts an IPv6 proxy | ::1 | [2001:db8:0:1::9]:80 | 2001:db8:0:1::/64
          strips an IPv6 zone | fe80:0:0:0:0:0:0:1%2 | '' | fe80::/64
          converts IPv4-mapped IPv6 | 10.0.0.1 | ::ffff:198.51.100.7 | 198.51.100.7
          """)
  void resolvesTheClientAddress(
      String description, String peer, String headers, String expectedAddress) {
    var resolver =
        new ClientAddressResolver(
            GatewayConfigFactory.of(Map.of("trusted-proxies", "10.0.0.0/8, ::1")));
    assertThat(resolver.resolveAddress(peer, List.of(headers.split(";", -1))))
        .as(description)
        .isEqualTo(expectedAddress);
  }

  @ParameterizedTest
  @ValueSource(strings = {"proxy.example", "10.0.0.0/33", "10.0.0.0/", "10.0.0/8", "10.0.0.0/x"})
  void rejectsAnInvalidProxyNetwork(String text) {
    assertThatThrownBy(
            () ->
                new ClientAddressResolver(GatewayConfigFactory.of(Map.of("trusted-proxies", text))))
        .hasMessageContaining("SECKILL_TRUSTED_PROXIES has " + text);
  }

  @Test
  void trustsNoProxyByDefault() {
    assertThat(
            new ClientAddressResolver(GatewayConfigFactory.of(Map.of()))
                .resolveAddress("127.0.0.1", List.of("198.51.100.7")))
        .isEqualTo("127.0.0.1");
  }
}
