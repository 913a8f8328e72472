package io.seckill.inventory.decision;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.domain.crypto.Sha256;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.order.WaitlistEntry;
import io.seckill.domain.sale.AdmissionPolicy;
import io.seckill.domain.sale.DrawPage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Checks a raffle's public record against the rule that is published with it. */
final class RaffleInvariants {
  private RaffleInvariants() {}

  static void assertInvariants(SaleSimulator simulator) {
    AdmissionPolicy admission = simulator.sale.definition().admission();
    Map<Long, SaleEvent.RaffleEntryChanged> pendingEntries =
        new TreeMap<>(
            Comparator.comparing(entry -> Sha256.digestToHex(admission.seed() + ":" + entry)));
    List<Long> expectedWinners = new ArrayList<>();
    List<Long> actualWinners = new ArrayList<>();
    boolean drawn = false;
    int ordersBeforeDrawEnd = 0;
    for (SaleEvent event : simulator.events) {
      if (event instanceof SaleEvent.SaleChanged change
          && change.transition() == SaleEvent.Transition.DRAWING) {
        Map<String, Long> remainingUnits =
            new HashMap<>(change.definition().admission().raffle().units());
        for (SaleEvent.RaffleEntryChanged entry : pendingEntries.values()) {
          if (hasEnoughUnits(entry.units(), remainingUnits)) {
            entry.units().forEach((sku, units) -> remainingUnits.merge(sku, -units, Long::sum));
            expectedWinners.add(entry.entryNumber());
          }
        }
      } else if (event instanceof SaleEvent.SaleChanged change
          && change.transition() == SaleEvent.Transition.DRAWN) {
        drawn = true;
      } else if (event instanceof SaleEvent.OrderChanged change
          && !drawn
          && change.order().placedSequence() == change.order().version()) {
        ordersBeforeDrawEnd++;
      } else if (event instanceof SaleEvent.RaffleEntryChanged entry) {
        switch (entry.outcome()) {
          case WON -> actualWinners.add(entry.entryNumber());
          case CALLED -> {
            assertThat(
                    pendingEntries.values().stream()
                        .takeWhile(other -> other.entryNumber() != entry.entryNumber()))
                .as("skipped entries that requested no more units")
                .noneMatch(other -> hasEnoughUnits(other.units(), entry.units()));
          }
          default -> {}
        }
        pendingEntries.compute(
            entry.entryNumber(),
            (entryNumber, previousEntry) ->
                entry.outcome() == DrawPage.Outcome.WAITING ? entry : null);
      }
    }
    assertThat(actualWinners).as("the winners").isEqualTo(expectedWinners);
    assertThat(ordersBeforeDrawEnd)
        .as("orders placed before the draw ended")
        .isEqualTo(actualWinners.size());
    assertThat(simulator.getRecords(RecordType.WAITLIST_ENTRIES).values())
        .filteredOn(WaitlistEntry::isRaffleEntry)
        .hasSize(pendingEntries.size());
  }

  private static boolean hasEnoughUnits(
      Map<String, Long> requestedUnits, Map<String, Long> availableUnits) {
    return requestedUnits.entrySet().stream()
        .allMatch(line -> line.getValue() <= availableUnits.getOrDefault(line.getKey(), 0L));
  }
}
