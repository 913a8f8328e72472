package io.seckill.orders.privacy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.domain.event.SaleCommit;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.orders.ingest.DeadLetterEntity;
import io.seckill.orders.ingest.DeadLetterRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds and anonymises a shopper's events in parked and unrecovered commits. */
@Singleton
final class DeadLetterAnonymizer {
  private final DeadLetterRepository deadLetters;

  DeadLetterAnonymizer(DeadLetterRepository deadLetters) {
    this.deadLetters = deadLetters;
  }

  /** Returns the JSON field by which a serialised commit refers to {@code shopperId}. */
  static byte[] encodeShopperField(String shopperId) {
    return ("\"shopper\":" + Json.toText(shopperId)).getBytes(UTF_8);
  }

  /** Returns the shopper's events, oldest first. */
  List<SaleEvent> findShopperEvents(String saleId, String shopperId, boolean onlyParked) {
    return deadLetters.findEntriesContaining(saleId, encodeShopperField(shopperId)).stream()
        .filter(entry -> !onlyParked || entry.status.equals(DeadLetterEntity.PARKED))
        .flatMap(entry -> parseCommit(entry).stream())
        .flatMap(commit -> commit.events().stream())
        .filter(event -> shopperId.equals(getShopperId(event)))
        .toList();
  }

  /** Keeps each commit replayable. The body of an unreadable entry is emptied. */
  void anonymizeCommits(String saleId, String shopperId, String alias) {
    for (DeadLetterEntity entry :
        deadLetters.findEntriesContaining(saleId, encodeShopperField(shopperId))) {
      entry.body =
          parseCommit(entry)
              .map(commit -> Json.toBytes(anonymizeCommit(commit, shopperId, alias)))
              .orElse(new byte[0]);
    }
  }

  private static Optional<SaleCommit> parseCommit(DeadLetterEntity entry) {
    return entry.previousSequence == null
        ? Optional.empty()
        : Optional.of(Json.read(entry.body, SaleCommit.class));
  }

  private static SaleCommit anonymizeCommit(SaleCommit commit, String shopperId, String alias) {
    return new SaleCommit(
        commit.saleId(),
        commit.head(),
        commit.previousHead(),
        commit.committedAt(),
        commit.stock(),
        commit.events().stream()
            .map(
                event ->
                    shopperId.equals(getShopperId(event)) ? anonymizeEvent(event, alias) : event)
            .toList());
  }

  private static SaleEvent anonymizeEvent(SaleEvent event, String alias) {
    return switch (event) {
      case SaleEvent.OrderChanged(Order order) ->
          new SaleEvent.OrderChanged(order.anonymize(alias));
      case SaleEvent.ShopperErased erasure -> new SaleEvent.ShopperErased(alias, erasure.alias());
      default -> new SaleEvent.WaitlistChanged(alias, null);
    };
  }

  private static @Nullable String getShopperId(@Nullable SaleEvent event) {
    return switch (event) {
      case SaleEvent.OrderChanged(Order order) when order != null -> order.shopperId();
      case SaleEvent.WaitlistChanged change -> change.shopperId();
      case SaleEvent.ShopperErased erasure -> erasure.shopperId();
      case null, default -> null;
    };
  }
}
