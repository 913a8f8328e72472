package io.seckill.runtime.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class EnvironmentVariableTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SECKILL_WAIT_FOR_REPLICAS | FALSE | ture
          SECKILL_SHOPPER_RATE | 1 | -5
          SECKILL_MAX_BACKLOG | 5000000000 | 500,000
          SECKILL_WARM_UP_SECONDS | 0 | 10s
          SECKILL_METRICS_PORT | 65535 | 65536
          SECKILL_TIME_ZONE | Asia/Shanghai | Mars/Olympus
          SECKILL_PUBLIC_URL | https://shop.example | shop.example
          SECKILL_PUBLIC_URL | http://shop.example | HTTPS://shop.example
          SECKILL_ORDER_SERVICE | 10.0.0.1:8082,[::1]:8082 | http://orders:8082
          SECKILL_INVENTORY_SERVICE | dns:inventory-service:8081 | inventory:port
          SECKILL_PAYMENT_SECRET | whsec_bmV3,whsec_b2xk | whsec_not-base64!
          """)
  void reportsAnInvalidValueWithoutQuotingIt(
      String variable, String validValue, String invalidValue) {
    assertThat(EnvironmentVariable.validate(Map.of(variable, validValue))).isEmpty();
    assertThat(EnvironmentVariable.validate(Map.of(variable, invalidValue)))
        .singleElement()
        .asString()
        .startsWith(variable + " must be ")
        .doesNotContain(invalidValue);
  }

  @Test
  void findsAMisspeltName() {
    var environment =
        Map.of(
            "SECKILL_TRUSTED_PROXY", "::1",
            "SECKILL_TRUSTED_PROXIES", "::1",
            "SECKILL_KAFKA_SASL_MECHANISM", "PLAIN",
            "HOME", "/");
    assertThat(EnvironmentVariable.findUnknownNames(environment))
        .containsExactly("SECKILL_TRUSTED_PROXY");
  }

  @Test
  void theManualListsEveryVariable() throws IOException {
    assertThat(Files.readString(Path.of("../../docs/configuration.md")))
        .contains(
            Arrays.stream(EnvironmentVariable.values())
                .map(variable -> "`" + variable.getVariableName() + "`")
                .toList());
  }
}
