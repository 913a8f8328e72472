package io.seckill.orders.webhook;

import io.quarkus.runtime.Startup;
import io.seckill.orders.config.OrderServiceConfig;
import io.smallrye.common.net.CidrAddress;
import io.smallrye.common.net.Inet;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;

/**
 * Prevents server-side request forgery: webhooks go only to public addresses and to the networks
 * that the operator allows.
 */
@Singleton
@Startup
final class WebhookAddressPolicy {
  static final String NOT_ALLOWED_MESSAGE =
      "is not a public address, and is not in SECKILL_WEBHOOK_ALLOWED_NETWORKS";

  /** All other IPv6 addresses are local, multicast, or embed an IPv4 address. */
  private static final List<CidrAddress> GLOBAL_UNICAST = parseNetworks(List.of("2000::/3"));

  private static final List<CidrAddress> SPECIAL_PURPOSE =
      parseNetworks(
          List.of(
              "0.0.0.0/8",
              "10.0.0.0/8",
              "100.64.0.0/10",
              "127.0.0.0/8",
              "168.63.129.16/32", // Azure's host agent
              "169.254.0.0/16",
              "172.16.0.0/12",
              "192.0.0.0/24",
              "192.0.2.0/24",
              "192.88.99.0/24",
              "192.168.0.0/16",
              "198.18.0.0/15",
              "198.51.100.0/24",
              "203.0.113.0/24",
              "224.0.0.0/3",
              "2001::/23",
              "2001:db8::/32",
              "2002::/16",
              "3fff::/20"));

  private final List<CidrAddress> allowedNetworks;

  @Inject
  WebhookAddressPolicy(OrderServiceConfig config) {
    this(config.webhookAllowedNetworks().orElse(List.of()));
  }

  WebhookAddressPolicy(List<String> allowedCidrBlocks) {
    this.allowedNetworks = parseNetworks(allowedCidrBlocks);
  }

  /**
   * Blocks on DNS. Connect only to a returned address, since a second lookup may return different
   * ones.
   */
  List<InetAddress> resolveAllowedAddresses(String host) throws UnknownHostException {
    return Arrays.stream(InetAddress.getAllByName(host)).filter(this::isAllowed).toList();
  }

  boolean isAllowed(InetAddress address) {
    boolean isGlobal = address instanceof Inet4Address || containsAddress(GLOBAL_UNICAST, address);
    return (isGlobal && !containsAddress(SPECIAL_PURPOSE, address))
        || containsAddress(allowedNetworks, address);
  }

  private static boolean containsAddress(List<CidrAddress> networks, InetAddress address) {
    return networks.stream().anyMatch(network -> network.matches(address));
  }

  private static List<CidrAddress> parseNetworks(List<String> cidrBlocks) {
    return cidrBlocks.stream()
        .map(
            cidrBlock -> {
              CidrAddress network = Inet.parseCidrAddress(cidrBlock.strip());
              if (network == null) {
                throw new IllegalArgumentException(
                    "SECKILL_WEBHOOK_ALLOWED_NETWORKS has "
                        + cidrBlock
                        + ", which is not a network such as 10.0.0.0/8");
              }
              return network;
            })
        .toList();
  }
}
