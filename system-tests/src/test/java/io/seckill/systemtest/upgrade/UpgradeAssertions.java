package io.seckill.systemtest.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.harness.SaleClient;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** Assertions that {@link PermanentData} and {@link MidSaleData} share. */
final class UpgradeAssertions {
  /** Exceeds the fourth retry delay of a webhook, which is 2 minutes. */
  private static final Duration TIMEOUT = Duration.ofMinutes(3);

  private UpgradeAssertions() {}

  static void waitUntilAsserted(ThrowingRunnable assertion) {
    Awaitility.await().pollDelay(Duration.ZERO).atMost(TIMEOUT).untilAsserted(assertion);
  }

  /** Asserts that {@code actual} equals {@code expected}, except for object fields that it adds. */
  static void assertContainsJson(String path, JsonNode actual, JsonNode expected) {
    if (expected.isObject()) {
      assertThat(actual.isObject()).as("%s is an object", path).isTrue();
      expected.forEachEntry(
          (name, value) -> assertContainsJson(path + "/" + name, actual.path(name), value));
    } else if (expected.isArray()) {
      assertThat(actual.isArray()).as("%s is an array", path).isTrue();
      assertThat(actual).as(path).hasSameSizeAs(expected);
      for (int index = 0; index < expected.size(); index++) {
        assertContainsJson(path + "/" + index, actual.get(index), expected.get(index));
      }
    } else {
      assertThat(actual.toString()).as(path).isEqualTo(expected.toString());
    }
  }

  static void assertAuditBalances(SaleClient sale) throws InterruptedException {
    sale.awaitPostgres();
    JsonNode audit = sale.getAudit();
    assertThat(audit.path("balanced").asBoolean()).as("audit of %s: %s", sale.id(), audit).isTrue();
  }
}
