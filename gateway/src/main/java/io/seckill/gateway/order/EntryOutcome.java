package io.seckill.gateway.order;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.order.OrderView;
import io.seckill.gateway.sale.SaleHandle;
import java.util.function.Supplier;
import org.jboss.resteasy.reactive.RestResponse;

/**
 * The outcome of joining a waitlist or entering a raffle, whose entry has a status of type {@code
 * S}.
 */
sealed interface EntryOutcome<S> {
  record Ordered<S>(OrderView order) implements EntryOutcome<S> {}

  record Pending<S>(S status) implements EntryOutcome<S> {}

  /**
   * Throws the rejection in {@code result}, if any. Calls {@code statusReader} only if there is no
   * order.
   */
  static <S> EntryOutcome<S> of(SaleHandle sale, CommandResult result, Supplier<S> statusReader) {
    return result.throwIfRejected() instanceof CommandResult.OrderResult orderResult
        ? new Ordered<>(sale.toOrderView(orderResult.order()))
        : new Pending<>(statusReader.get());
  }

  /** Returns 201 and the order, or 202 and the entry's status. */
  default RestResponse<byte[]> toResponse() {
    return switch (this) {
      case Ordered<S> ordered -> OrderResponses.ofJson(201, ordered.order());
      case Pending<S> pending -> OrderResponses.ofJson(202, pending.status());
    };
  }
}
