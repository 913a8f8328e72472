package io.seckill.domain.order;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.json.KebabCaseEnum;
import io.seckill.domain.shopper.Address;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * An order as stored in Redis and in the queue. Times are epoch milliseconds.
 *
 * @param idempotencyKey empty if the order was placed without one
 * @param expiresAt when its hold ends, without the grace period; null if it was never held
 * @param paymentId the payment that was accepted for it
 * @param abandoned whether it is a hold that expired or that its shopper cancelled
 * @param placedSequence the sequence number of the event that placed it
 * @param version the sequence number of the event that last changed it
 */
public record Order(
    String id,
    @JsonProperty("sale") String saleId,
    @JsonProperty("shopper") String shopperId,
    @JsonProperty("key") String idempotencyKey,
    List<Line> lines,
    String currency,
    @Nullable Address address,
    long createdAt,
    @Nullable Long expiresAt,
    State state,
    @JsonProperty("claim") Allocation allocation,
    @Nullable String paymentId,
    @JsonProperty("givenUp") @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean abandoned,
    @JsonProperty("placed") long placedSequence,
    long version) {

  @Schema(name = "OrderLine")
  public record Line(String sku, long quantity, long unitPrice) {}

  public enum State implements KebabCaseEnum {
    HELD,
    CONFIRMED,
    CANCELLED,
    EXPIRED,
    REFUND_DUE,
    REFUNDED
  }

  /**
   * The stock count that includes the order's units. The state does not determine it, since a
   * refund does not restock.
   */
  public enum Allocation implements KebabCaseEnum {
    NONE,
    HELD,
    SOLD
  }

  public long getTotal() {
    long total = 0;
    for (Line line : lines) {
      total += line.quantity() * line.unitPrice();
    }
    return total;
  }

  public Map<String, Long> getUnitsBySku() {
    return lines.stream().collect(Collectors.toMap(Line::sku, Line::quantity));
  }

  /**
   * Returns null if {@code request}, sent with this order's idempotency key, equals the original
   * request.
   */
  public @Nullable Rejection checkReplay(OrderRequest request) {
    boolean isSameRequest =
        getUnitsBySku().equals(request.units())
            && Objects.equals(request.addressId(), address == null ? null : address.id());
    return isSameRequest ? null : ErrorCode.IDEMPOTENCY_KEY_REUSED.toRejection();
  }

  /** Ends the hold unpaid, by cancellation or expiry, and releases its units. */
  public Order abandon(State nextState) {
    return applyTransition(nextState, Allocation.NONE, null, true);
  }

  public Order withPayment(State nextState, Allocation nextAllocation, String nextPaymentId) {
    return applyTransition(
        nextState, nextAllocation, nextPaymentId, abandoned && nextState != State.CONFIRMED);
  }

  public Order withState(State nextState, Allocation nextAllocation) {
    return applyTransition(nextState, nextAllocation, paymentId, abandoned);
  }

  /**
   * Applies an operator's cancellation. Held units are released even if {@code restock} is false.
   */
  public Order revoke(boolean restock) {
    State nextState =
        switch (state) {
          case HELD -> State.CANCELLED;
          case CONFIRMED -> paymentId == null ? State.CANCELLED : State.REFUND_DUE;
          case CANCELLED, EXPIRED, REFUND_DUE, REFUNDED -> state;
        };
    return withState(
        nextState, restock || allocation == Allocation.HELD ? Allocation.NONE : allocation);
  }

  /** Returns null if the shopper may cancel the order, or if it is already cancelled. */
  public @Nullable Rejection checkCancellation(boolean sealed) {
    if (paymentId != null) {
      return ErrorCode.NOT_CANCELLABLE.withDetail(
          "The order has been paid; ask the shop to cancel it");
    }
    return sealed && state == State.CONFIRMED
        ? ErrorCode.NOT_CANCELLABLE.withDetail(
            "The sale is settled; ask the shop to cancel the order")
        : null;
  }

  /** Returns this order with {@code alias} as its shopper id, and no idempotency key or address. */
  public Order anonymize(String alias) {
    return copyOrder(alias, "", null, state, allocation, paymentId, abandoned, version);
  }

  public Order withVersion(long sequence) {
    return copyOrder(
        shopperId, idempotencyKey, address, state, allocation, paymentId, abandoned, sequence);
  }

  private Order applyTransition(
      State nextState,
      Allocation nextAllocation,
      @Nullable String nextPaymentId,
      boolean nextAbandoned) {
    return copyOrder(
        shopperId,
        idempotencyKey,
        address,
        nextState,
        nextAllocation,
        nextPaymentId,
        nextAbandoned,
        version);
  }

  private Order copyOrder(
      String shopperId,
      String idempotencyKey,
      @Nullable Address address,
      State state,
      Allocation allocation,
      @Nullable String paymentId,
      boolean abandoned,
      long version) {
    return new Order(
        id,
        saleId,
        shopperId,
        idempotencyKey,
        lines,
        currency,
        address,
        createdAt,
        expiresAt,
        state,
        allocation,
        paymentId,
        abandoned,
        placedSequence,
        version);
  }
}
