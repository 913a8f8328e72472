package io.seckill.gateway.config;

import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.HashMap;
import java.util.Map;

/** Creates a {@link GatewayConfig} for tests that do not start Quarkus. */
public final class GatewayConfigFactory {
  private GatewayConfigFactory() {}

  /** The keys of {@code settings} omit the prefix "seckill.". Secrets default to a dummy value. */
  public static GatewayConfig of(Map<String, String> settings) {
    Map<String, String> values =
        new HashMap<>(
            Map.of("admin-token", "unused", "token-secret", "unused", "payment-secret", "unused"));
    values.putAll(settings);
    SmallRyeConfigBuilder builder = new SmallRyeConfigBuilder().withMapping(GatewayConfig.class);
    values.forEach((name, value) -> builder.withDefaultValue("seckill." + name, value));
    return builder.build().getConfigMapping(GatewayConfig.class);
  }
}
