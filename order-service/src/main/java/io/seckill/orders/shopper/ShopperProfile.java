package io.seckill.orders.shopper;

import io.seckill.domain.shopper.AccountView;
import io.seckill.domain.shopper.Address;
import io.seckill.domain.shopper.FeedEntry;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A shopper's data other than orders, payments, and waitlist and raffle entries. */
public record ShopperProfile(
    @Nullable AccountView account,
    List<Address> addresses,
    List<String> likes,
    List<String> follows,
    Map<String, Map<String, Long>> carts,
    List<FeedEntry> feed) {}
