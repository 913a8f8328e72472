package io.seckill.redis.keys;

import io.seckill.domain.shopper.BestSeller;
import io.seckill.domain.shopper.FeedEntry;
import io.seckill.domain.shopper.ShopperChange;
import java.util.List;

/**
 * The names of a shopper's Redis keys. The hash tag keeps them in one Cluster slot. The names are a
 * stored format.
 */
public record ShopperKeys(String shopperId) {
  /** List: {@link ShopperChange}s not yet written to Postgres. */
  public static final String OUTBOX = "shoppers:outbox";

  /** String: the time of the outbox's last entry. The braces put it in the outbox's slot. */
  public static final String OUTBOX_CLOCK = "{" + OUTBOX + "}:clock";

  /** Set: contains {@link #getRestoredMember} for each kind of record that is complete in Redis. */
  public static final String RESTORED = "shoppers:restored";

  /**
   * Sorted set: revoked session ids and security stamps, scored by insertion time in microseconds.
   */
  public static final String SIGN_OUTS = "shoppers:sign-outs";

  public static String getRestoredMember(ShopperChange.Kind kind) {
    return "kind:" + kind.toText();
  }

  /** Hash: the account of one e-mail address. */
  public static String account(String loginId) {
    return "login:{" + loginId + "}:account";
  }

  /** Set: the shoppers who like a product. */
  public static String likers(String sku) {
    return "product:{" + sku + "}:likes";
  }

  /** Sorted set: SKU to units sold. */
  public static String bestSellers(BestSeller.Period period) {
    return "{best-sellers}:" + period.toText();
  }

  /** Hash: SKU to {@link BestSeller}, for each member of {@link #bestSellers}. */
  public static String bestSellerDetails(BestSeller.Period period) {
    return bestSellers(period) + ":details";
  }

  /** Set: addresses as JSON, liked SKUs, or followed brands. */
  public String records(ShopperChange.Kind kind) {
    return buildKey(
        switch (kind) {
          case ADDRESS -> "addresses";
          case LIKE -> "likes";
          case FOLLOW -> "follows";
          case ACCOUNT, SIGN_OUT -> throw new IllegalArgumentException(kind + " has no set");
        });
  }

  /** Hash: record to the time of its last change, until Postgres has stored that change. */
  public String pendingChanges() {
    return buildKey("pending");
  }

  /** Hash: sale and SKU, with a space between, to units. */
  public String cart() {
    return buildKey("cart");
  }

  /** List: the cart's contents at each checkout, newest first. */
  public String cartOrders() {
    return buildKey("cart-orders");
  }

  /** String with expiry: the idempotency key of the checkout in progress for {@code saleId}. */
  public String cartClaim(String saleId) {
    return cart() + "-claim:" + saleId;
  }

  /** List: {@link FeedEntry}, newest first. */
  public String feed() {
    return buildKey("feed");
  }

  public List<String> listAllKeys() {
    return List.of(
        records(ShopperChange.Kind.ADDRESS),
        records(ShopperChange.Kind.LIKE),
        records(ShopperChange.Kind.FOLLOW),
        pendingChanges(),
        cart(),
        cartOrders(),
        feed());
  }

  private String buildKey(String name) {
    return "shopper:{" + shopperId + "}:" + name;
  }
}
