package io.seckill.orders.config;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.config.WithName;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** The settings of order-service. Kafka's variables are read directly from the environment. */
@ConfigMapping(prefix = "seckill")
public interface OrderServiceConfig {
  /** The zone whose midnight starts a day of the best-seller ranking. */
  @WithDefault("UTC")
  ZoneId timeZone();

  /** CIDR blocks to which webhooks may be sent although they are not public. */
  @WithName("webhook.allowed-networks")
  Optional<List<String>> webhookAllowedNetworks();
}
