package io.seckill.inventory.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.redis.topology.RedisInfo;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DurabilityCheckerTest {
  private static final RedisInfo EMPTY_INFO = RedisInfo.parse("");

  @ParameterizedTest
  @CsvSource({
    "appendonly, no, appendonly yes",
    "appendfsync, everysec, appendfsync always",
    "no-appendfsync-on-rewrite, yes, no-appendfsync-on-rewrite no",
    "maxmemory-policy, allkeys-lru, maxmemory-policy noeviction"
  })
  void reportsTheRequiredValueOfAnUnsafeSetting(
      String setting, String value, String expectedSetting) {
    assertThat(DurabilityChecker.listRequiredSettings(Map.of(setting, value), EMPTY_INFO))
        .containsExactly(expectedSetting);
  }

  @Test
  void usesInfoWhenConfigIsUnavailable() {
    assertThat(
            DurabilityChecker.listRequiredSettings(
                Map.of(), RedisInfo.parse("aof_enabled:1\r\nmaxmemory_policy:noeviction\r\n")))
        .isEmpty();
    assertThat(
            DurabilityChecker.listRequiredSettings(
                Map.of(),
                RedisInfo.parse("# Memory\r\naof_enabled:0\r\nmaxmemory_policy:allkeys-lfu\r\n")))
        .containsExactly("appendonly yes", "maxmemory-policy noeviction");
  }
}
