package io.seckill.domain.shopper;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import io.seckill.domain.json.Json;
import io.seckill.domain.json.KebabCaseEnum;

/**
 * An entry of the shoppers' outbox: one record was saved or removed. It may be delivered more than
 * once; the greater {@code changedAtMicros} wins.
 *
 * @param value the value stored in Redis
 * @param changedAtMicros the outbox's clock, in epoch microseconds; serialised last, where a script
 *     sets it
 */
@JsonPropertyOrder({"kind", "shopper", "id", "value", "removed", "at"})
public record ShopperChange(
    Kind kind,
    @JsonProperty("shopper") String shopperId,
    String id,
    String value,
    boolean removed,
    @JsonProperty("at") long changedAtMicros) {
  /** Declared in the order in which they are restored to an empty Redis. */
  public enum Kind implements KebabCaseEnum {
    /** The id is a session id or an account's previous security stamp. The shopper id is empty. */
    SIGN_OUT,
    /** The id is {@link Account#getLoginId}. */
    ACCOUNT,
    ADDRESS,
    /** The id is a SKU. */
    LIKE,
    /** The id is a brand. */
    FOLLOW
  }

  public static ShopperChange ofSignOut(String id) {
    return new ShopperChange(Kind.SIGN_OUT, "", id, id, false, 0);
  }

  public static ShopperChange of(Account account) {
    return new ShopperChange(
        Kind.ACCOUNT, account.shopperId(), account.getLoginId(), Json.toText(account), false, 0);
  }

  public static ShopperChange of(String shopperId, Address address) {
    return new ShopperChange(Kind.ADDRESS, shopperId, address.id(), Json.toText(address), false, 0);
  }

  /** A like or a follow. */
  public static ShopperChange of(Kind kind, String shopperId, String id) {
    return new ShopperChange(kind, shopperId, id, id, false, 0);
  }

  public ShopperChange asRemoval() {
    return new ShopperChange(kind, shopperId, id, value, true, changedAtMicros);
  }

  public ShopperChange withTimestamp(long micros) {
    return new ShopperChange(kind, shopperId, id, value, removed, micros);
  }

  public <T> T parseValue(Class<T> type) {
    return Json.read(value.getBytes(UTF_8), type);
  }
}
