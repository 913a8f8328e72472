package io.seckill.gateway.shopper.address;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.json.Json;
import io.seckill.domain.shopper.Address;
import io.seckill.domain.shopper.ShopperChange;
import io.seckill.domain.shopper.ShopperChange.Kind;
import io.seckill.gateway.shopper.ShopperRecordStore;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Shoppers' addresses in Redis. Thread-safe. All methods block, except {@link #findAddress}. */
@Singleton
public final class AddressRepository {
  private static final int MAX_ADDRESSES = 50;

  private final ShopperRecordStore recordStore;

  AddressRepository(ShopperRecordStore recordStore) {
    this.recordStore = recordStore;
  }

  /**
   * Returns null if the shopper has no such address. The Buy path calls it, so an address that
   * exists costs one round trip.
   */
  public Future<@Nullable Address> findAddress(String shopperId, String addressId) {
    return recordStore
        .listAvailableMembers(Kind.ADDRESS, shopperId)
        .map(members -> findAddressById(members, addressId))
        .compose(
            address ->
                address == null
                    ? recordStore
                        .listMembers(Kind.ADDRESS, shopperId)
                        .map(members -> findAddressById(members, addressId))
                    : Future.succeededFuture(address));
  }

  List<Address> listAddresses(String shopperId) {
    return parseAddresses(Futures.await(recordStore.listMembers(Kind.ADDRESS, shopperId)));
  }

  /** Idempotent: an address equal to a stored one gets that one's id. */
  Address saveAddress(String shopperId, AddressRequest request) {
    Address address =
        parseAddresses(Futures.await(recordStore.listAvailableMembers(Kind.ADDRESS, shopperId)))
            .stream()
            .filter(stored -> stored.equals(request.toAddress(stored.id())))
            .findAny()
            .orElseGet(() -> request.toAddress("adr_" + UUID.randomUUID()));
    recordStore.addMember(ShopperChange.of(shopperId, address), MAX_ADDRESSES, "addresses");
    return address;
  }

  void deleteAddress(String shopperId, String addressId) {
    Address address = Futures.await(findAddress(shopperId, addressId));
    if (address == null) {
      throw ErrorCode.NOT_FOUND.withDetail("No such address: " + addressId).toException();
    }
    recordStore.saveChanges(ShopperChange.of(shopperId, address).asRemoval());
  }

  private static @Nullable Address findAddressById(List<String> members, String addressId) {
    return parseAddresses(members).stream()
        .filter(address -> address.id().equals(addressId))
        .findAny()
        .orElse(null);
  }

  private static List<Address> parseAddresses(List<String> members) {
    return members.stream()
        .map(json -> Json.read(json.getBytes(UTF_8), Address.class))
        .sorted(Comparator.comparing(Address::id))
        .toList();
  }
}
