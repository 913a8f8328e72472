package io.seckill.inventory.decision;

import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderRequest;
import io.seckill.domain.payment.PaymentNotification;
import io.seckill.domain.sale.AdmissionPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Generates commands from a seed, with few enough shoppers and keys to cause conflicts. */
public final class SaleCommandGenerator {
  private final Random random;
  private final List<Order> placedOrders = new ArrayList<>();
  private final AdmissionPolicy.Mode mode;
  private int nextAliasNumber;

  public SaleCommandGenerator(long seed) {
    this(seed, AdmissionPolicy.Mode.OPEN);
  }

  public SaleCommandGenerator(long seed, AdmissionPolicy.Mode mode) {
    this.random = new Random(seed);
    this.mode = mode;
  }

  /** Records placed orders, as targets for later payments and cancellations. */
  public void recordEvents(List<SaleEvent> events) {
    for (SaleEvent event : events) {
      if (event instanceof SaleEvent.OrderChanged changed
          && changed.order().placedSequence() == changed.order().version()) {
        placedOrders.add(changed.order());
      }
    }
  }

  public List<SaleCommand> generateBatch() {
    return Stream.generate(this::generateCommand)
        .limit(random.nextBoolean() ? 1 : random.nextInt(8))
        .toList();
  }

  long generateDelayMillis() {
    return random.nextInt(10) == 0 ? random.nextInt(15_000) : random.nextInt(300);
  }

  private SaleCommand generateCommand() {
    int percentile = random.nextInt(placedOrders.isEmpty() ? 40 : 100);
    if (mode == AdmissionPolicy.Mode.RAFFLE && percentile < 30) {
      return percentile < 2
          ? new SaleCommand.LeaveWaitlist(generateShopperId())
          : new SaleCommand.EnterRaffle(generateOrder());
    }
    if (percentile < 40) {
      return generateOrder();
    }
    Order order = placedOrders.get(Math.max(0, placedOrders.size() - 1 - random.nextInt(8)));
    if (percentile < 50) {
      return new SaleCommand.JoinWaitlist(generateOrder());
    }
    if (percentile < 62) {
      return new SaleCommand.CancelOrder(
          random.nextInt(5) == 0 ? generateShopperId() : order.shopperId(), order.id());
    }
    return percentile < 82 ? generatePayment(order) : generateAdminCommand(percentile, order);
  }

  private SaleCommand generateAdminCommand(int percentile, Order order) {
    if (percentile < 88) {
      return new SaleCommand.RevokeOrder(order.id(), random.nextInt(4) > 0);
    }
    if (percentile < 92) {
      return new SaleCommand.MoveStock(
          "move" + random.nextInt(60),
          random.nextBoolean() ? "A" : "B",
          random.nextInt(6) - 2,
          null);
    }
    return switch (percentile) {
      case 92 -> new SaleCommand.ChangeLifecycle(SaleCommand.LifecycleAction.PAUSE, null);
      case 93, 94 -> new SaleCommand.LeaveWaitlist(generateShopperId());
      case 95 -> new SaleCommand.EraseShopper(generateShopperId(), "erased:" + nextAliasNumber++);
      default -> new SaleCommand.ChangeLifecycle(SaleCommand.LifecycleAction.RESUME, null);
    };
  }

  private SaleCommand.PlaceOrder generateOrder() {
    Map<String, Long> units = new TreeMap<>();
    do {
      units.put(random.nextBoolean() ? "A" : "B", 1L + random.nextInt(2));
    } while (random.nextInt(4) == 0);
    return new SaleCommand.PlaceOrder(
        generateShopperId(),
        "key" + random.nextInt(12),
        new OrderRequest(units, null),
        null,
        mode != AdmissionPolicy.Mode.OPEN && random.nextInt(5) > 0);
  }

  private SaleCommand generatePayment(Order order) {
    PaymentNotification.Kind kind =
        List.of(
                PaymentNotification.Kind.SUCCEEDED,
                PaymentNotification.Kind.SUCCEEDED,
                PaymentNotification.Kind.FAILED,
                PaymentNotification.Kind.REFUNDED)
            .get(random.nextInt(4));
    long amount = order.getTotal() + (random.nextInt(8) == 0 ? 1 : 0);
    return new SaleCommand.ApplyPayment(
        new PaymentNotification(
            kind, order.id(), "pay" + random.nextInt(2) + order.id(), amount, "EUR"));
  }

  private String generateShopperId() {
    return "s" + random.nextInt(mode == AdmissionPolicy.Mode.RAFFLE ? 40 : 10);
  }
}
