package io.seckill.runtime.client;

import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Orders the instances of a service for a call. Thread-safe. */
final class AffinityLoadBalancer {
  private final Supplier<Future<List<String>>> discovery;
  private final Function<String, Future<Void>> probe;

  /** The instances that failed and have not passed a probe since; true while one is in flight. */
  private final Map<String, Boolean> failedInstances = new ConcurrentHashMap<>();

  /** {@code discovery} returns {@code host:port} addresses, in the same order for all callers. */
  AffinityLoadBalancer(
      Supplier<Future<List<String>>> discovery, Function<String, Future<Void>> probe) {
    this.discovery = discovery;
    this.probe = probe;
  }

  /** Returns all addresses, starting with the one for {@code affinityKey}, and failed ones last. */
  Future<List<String>> listAddresses(String affinityKey) {
    return discovery
        .get()
        .map(
            discoveredAddresses -> {
              List<String> addresses = new ArrayList<>(discoveredAddresses);
              Collections.rotate(addresses, affinityKey.hashCode());
              if (!failedInstances.isEmpty()) {
                failedInstances.keySet().retainAll(discoveredAddresses);
                Set<String> failedAddresses = Set.copyOf(failedInstances.keySet());
                failedAddresses.forEach(this::startProbe);
                addresses.sort(Comparator.comparing(failedAddresses::contains));
              }
              return addresses;
            });
  }

  void recordFailure(String address) {
    failedInstances.putIfAbsent(address, false);
  }

  private void startProbe(String address) {
    if (failedInstances.replace(address, false, true)) {
      probe
          .apply(address)
          .onComplete(
              success -> failedInstances.remove(address),
              failure -> failedInstances.replace(address, false));
    }
  }
}
