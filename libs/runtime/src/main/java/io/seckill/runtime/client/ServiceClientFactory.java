package io.seckill.runtime.client;

import static java.util.Objects.requireNonNull;

import io.seckill.runtime.config.RuntimeConfig;
import io.smallrye.mutiny.vertx.UniHelper;
import io.smallrye.stork.Stork;
import io.smallrye.stork.api.Service;
import io.smallrye.stork.api.ServiceDefinition;
import io.smallrye.stork.servicediscovery.dns.DnsConfiguration;
import io.smallrye.stork.servicediscovery.staticlist.StaticConfiguration;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.net.HostAndPort;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.microprofile.config.Config;

/** Creates clients for the other services, whose instances Stork discovers. */
@Singleton
public final class ServiceClientFactory {
  private static final String DNS_PREFIX = "dns:";

  private final Vertx vertx;
  private final Config config;
  private final RuntimeConfig runtimeConfig;
  private final Map<String, ServiceClient> clientsByServiceName = new ConcurrentHashMap<>();

  ServiceClientFactory(Vertx vertx, Config config, RuntimeConfig runtimeConfig) {
    this.vertx = vertx;
    this.config = config;
    this.runtimeConfig = runtimeConfig;
  }

  /**
   * Returns the shared client for {@code serviceName}. The setting {@code seckill.SERVICE_NAME} is
   * a list of {@code host:port}, or {@code dns:host:port}.
   */
  public ServiceClient createClient(String serviceName) {
    return clientsByServiceName.computeIfAbsent(serviceName, this::createDiscoveringClient);
  }

  public ServiceClient createClientForAddress(String serviceName, String address) {
    return new ServiceClient(
        vertx,
        serviceName,
        () -> Future.succeededFuture(List.of(address)),
        runtimeConfig.serviceSecret());
  }

  /**
   * Returns a blocking implementation of the public Jakarta REST interface {@code api}, with the
   * failover and errors of {@link ServiceClient#call}. A method's first argument, if it is a
   * string, is the affinity key.
   */
  public <T> T createRestClient(String serviceName, Class<T> api, Duration timeout) {
    return FailoverRestClient.create(createClient(serviceName), api, timeout);
  }

  private ServiceClient createDiscoveringClient(String serviceName) {
    ServiceDefinition definition =
        parseDiscoverySetting(config.getValue("seckill." + serviceName, String.class));
    Service service =
        Stork.getInstance().defineIfAbsent(serviceName, definition).getService(serviceName);
    return new ServiceClient(
        vertx,
        serviceName,
        () ->
            UniHelper.toFuture(service.getInstances())
                .map(
                    instances ->
                        instances.stream()
                            .map(instance -> instance.getHost() + ":" + instance.getPort())
                            .sorted()
                            .toList()),
        runtimeConfig.serviceSecret());
  }

  private ServiceDefinition parseDiscoverySetting(String setting) {
    if (!setting.startsWith(DNS_PREFIX)) {
      return ServiceDefinition.of(new StaticConfiguration().withAddressList(setting));
    }
    HostAndPort authority =
        requireNonNull(
            HostAndPort.parseAuthority(setting.substring(DNS_PREFIX.length()), 80), setting);
    DnsConfiguration dns =
        new DnsConfiguration()
            .withHostname(authority.host())
            .withPort(String.valueOf(authority.port()))
            .withRecordType("A")
            .withRefreshPeriod("2S");
    return ServiceDefinition.of(runtimeConfig.dnsServers().map(dns::withDnsServers).orElse(dns));
  }
}
