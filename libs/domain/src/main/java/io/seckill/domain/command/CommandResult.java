package io.seckill.domain.command;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.order.Order;

/** The result of one {@link SaleCommand}. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(value = CommandResult.Success.class, name = "Done"),
  @JsonSubTypes.Type(value = CommandResult.OrderResult.class, name = "Ordered"),
  @JsonSubTypes.Type(value = CommandResult.Rejected.class, name = "Denied"),
  @JsonSubTypes.Type(value = CommandResult.SaleSealed.class, name = "Sealed")
})
public sealed interface CommandResult {
  record Success() implements CommandResult {}

  /** The current state of the order that the command created or addressed. */
  record OrderResult(Order order) implements CommandResult {}

  record Rejected(@JsonProperty("refusal") Rejection rejection) implements CommandResult {}

  /** The command was not applied because the sale is sealed; order-service now owns its orders. */
  record SaleSealed() implements CommandResult {}

  /** Returns this result, or throws its rejection if it is {@link Rejected}. */
  default CommandResult throwIfRejected() {
    if (this instanceof Rejected rejected) {
      throw rejected.rejection().toException();
    }
    return this;
  }
}
