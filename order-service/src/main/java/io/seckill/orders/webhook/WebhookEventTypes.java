package io.seckill.orders.webhook;

import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.json.KebabCaseEnum;
import io.seckill.domain.order.Order;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The event types to which an endpoint can subscribe. */
final class WebhookEventTypes {
  private static final String ORDER_PREFIX = "order.";

  /** The excluded transitions are internal. */
  static final Set<SaleEvent.Transition> PUBLISHED_TRANSITIONS =
      EnumSet.complementOf(
          EnumSet.of(
              SaleEvent.Transition.WARMED,
              SaleEvent.Transition.CLOSED,
              SaleEvent.Transition.ARMED,
              SaleEvent.Transition.RATE_SET,
              SaleEvent.Transition.DRAWING));

  static final List<String> ALL =
      Stream.concat(
              Arrays.stream(Order.State.values()).map(WebhookEventTypes::toEventType),
              PUBLISHED_TRANSITIONS.stream().map(WebhookEventTypes::toEventType))
          .toList();

  private WebhookEventTypes() {}

  static String toEventType(Order.State state) {
    return ORDER_PREFIX + state.name().toLowerCase(Locale.ROOT);
  }

  static String toEventType(SaleEvent.Transition transition) {
    return "sale." + transition.name().toLowerCase(Locale.ROOT);
  }

  /** Returns the order state of {@code type}, or null for a sale event. */
  static Order.@Nullable State parseOrderState(String type) {
    return type.startsWith(ORDER_PREFIX)
        ? KebabCaseEnum.parse(Order.State.class, type.substring(ORDER_PREFIX.length()))
        : null;
  }
}
