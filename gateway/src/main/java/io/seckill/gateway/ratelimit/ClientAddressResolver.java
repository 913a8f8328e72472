package io.seckill.gateway.ratelimit;

import static java.util.Objects.requireNonNull;

import io.netty.util.NetUtil;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.seckill.gateway.config.GatewayConfig;
import io.smallrye.common.net.CidrAddress;
import io.smallrye.common.net.Inet;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Determines a request's client address. Thread-safe. */
@Singleton
public final class ClientAddressResolver {
  /** Some proxies add the client's port: {@code 192.0.2.1:80}, {@code [2001:db8::1]:80}. */
  private static final Pattern ADDRESS_WITH_PORT =
      Pattern.compile("\\[(.*)](?::\\d+)?|([^:]*):\\d+");

  private final List<CidrAddress> trustedProxies;

  ClientAddressResolver(GatewayConfig config) {
    trustedProxies =
        config.trustedProxies().orElse(List.of()).stream()
            .map(String::strip)
            .map(ClientAddressResolver::parseNetwork)
            .toList();
  }

  /**
   * Returns the client's IPv4 address or its IPv6 /64 prefix, since one client controls a whole
   * /64.
   */
  public String resolveAddress(HttpServerRequest request) {
    String peer = request.remoteAddress().hostAddress();
    return resolveAddress(
        peer, trustedProxies.isEmpty() ? List.of() : request.headers().getAll("X-Forwarded-For"));
  }

  /**
   * Reads {@code forwardedFor} from the right while the sender is a trusted proxy. Entries further
   * left may be spoofed.
   */
  String resolveAddress(String peer, List<String> forwardedFor) {
    if (forwardedFor.isEmpty() && peer.indexOf(':') < 0) {
      return peer;
    }
    byte[] client = requireNonNull(parseAddress(peer));
    String hops = String.join(",", forwardedFor);
    for (int endIndex = hops.length(); endIndex > 0 && isTrustedProxy(client); ) {
      int commaIndex = hops.lastIndexOf(',', endIndex - 1);
      byte[] hop = parseAddress(hops.substring(commaIndex + 1, endIndex).strip());
      if (hop == null) {
        break;
      }
      client = hop;
      endIndex = commaIndex;
    }
    return client.length == 4
        ? NetUtil.bytesToIpAddress(client)
        : NetUtil.bytesToIpAddress(Arrays.copyOf(Arrays.copyOf(client, 8), 16)) + "/64";
  }

  private boolean isTrustedProxy(byte[] address) {
    return trustedProxies.stream().anyMatch(network -> network.matches(address));
  }

  /**
   * Returns null if {@code text} is not an IP address, and four bytes for an IPv4-mapped IPv6
   * address.
   */
  private static byte @Nullable [] parseAddress(String text) {
    Matcher matcher = ADDRESS_WITH_PORT.matcher(text);
    String host =
        matcher.matches() ? Objects.requireNonNullElse(matcher.group(1), matcher.group(2)) : text;
    InetAddress address = NetUtil.createInetAddressFromIpAddressString(host);
    return address == null ? null : address.getAddress();
  }

  private static CidrAddress parseNetwork(String text) {
    String singleHostSuffix = text.contains(":") ? "/128" : "/32";
    CidrAddress network =
        Inet.parseCidrAddress(text.contains("/") ? text : text + singleHostSuffix);
    if (network == null) {
      throw new ConfigurationException(
          "SECKILL_TRUSTED_PROXIES has "
              + text
              + ", which is not a network in CIDR notation such as 10.0.0.0/8");
    }
    return network;
  }
}
