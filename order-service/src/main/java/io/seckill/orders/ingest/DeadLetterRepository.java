package io.seckill.orders.ingest;

import static java.util.Objects.requireNonNull;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import io.seckill.domain.event.SaleCommit;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderIds;
import io.seckill.domain.payment.Payment;
import io.seckill.domain.payment.PaymentNotification;
import io.seckill.domain.sale.Head;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.orders.repository.PaymentRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.hibernate.Session;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Parked and unrecovered commits. A caller that modifies them holds the sale's lock. */
@Singleton
public class DeadLetterRepository implements PanacheRepositoryBase<DeadLetterEntity, Long> {
  private static final Logger LOG = Logger.getLogger(DeadLetterRepository.class);
  private static final String PARKED_IN_SALE = "saleId = ?1 and status = 'parked'";
  private static final int REPLAY_BATCH_SIZE = 32;

  private final BulkSql sql;
  private final PaymentRepository payments;

  DeadLetterRepository(BulkSql sql, PaymentRepository payments) {
    this.sql = sql;
    this.payments = payments;
  }

  /** Returns the head of the last parked commit, or {@code appliedHead} if none follows it. */
  public Head findLastReceivedHead(String saleId, Head appliedHead) {
    return find(
            PARKED_IN_SALE
                + " and previousSequence is not null and sequence > ?2 order by sequence desc",
            saleId,
            appliedHead.sequence())
        .firstResultOptional()
        .map(DeadLetterEntity::toQueuedCommit)
        .map(QueuedCommit::commit)
        .map(SaleCommit::head)
        .orElse(appliedHead);
  }

  /** Whether the successor of {@code appliedHead} is parked because applying it failed. */
  public boolean hasFailedSuccessor(String saleId, Head appliedHead) {
    return count(
            PARKED_IN_SALE + " and previousSequence = ?2 and failure is not null",
            saleId,
            appliedHead.sequence())
        > 0;
  }

  /**
   * Returns why the commits after {@code appliedHead} are parked. It ignores a gap younger than one
   * minute, since commits can be reordered briefly during a change between list and Kafka mode.
   */
  public Optional<String> findPersistentParkingReason(String saleId, Head appliedHead) {
    return find(
            PARKED_IN_SALE
                + " and sequence > ?2 and (failure is not null or createdAt < instant - 1 minute) order by sequence",
            saleId,
            appliedHead.sequence())
        .firstResultOptional()
        .map(entry -> DeadLetterEntity.describeParkingReason(entry.failure));
  }

  /** Returns the sale's entries whose body contains {@code bytes}, in sequence order. */
  public List<DeadLetterEntity> findEntriesContaining(String saleId, byte[] bytes) {
    // HQL has no position function for binary values.
    return getEntityManager()
        .unwrap(Session.class)
        .createNativeQuery(
            "select * from dead_letter where sale = ?1 and position(?2 in body) > 0 order by sequence",
            DeadLetterEntity.class)
        .setParameter(1, saleId)
        .setParameter(2, bytes)
        .list();
  }

  /** Marks every parked entry of the sale as unrecovered. */
  public void discardParkedEntries(String saleId) {
    List<Long> numbers =
        getEntityManager()
            .createQuery("select number from DeadLetterEntity where " + PARKED_IN_SALE, Long.class)
            .setParameter(1, saleId)
            .getResultList();
    // One entry at a time, since together they may not fit in the heap.
    for (long number : numbers) {
      DeadLetterEntity entry = findById(number);
      entry.status = DeadLetterEntity.UNRECOVERED;
      recordOrphanedPayments(saleId, entry.toQueuedCommit());
      flush();
      getEntityManager().clear();
    }
  }

  /** {@code failure} is null for a commit that only waits for its predecessor. */
  void parkCommit(String saleId, QueuedCommit entry, @Nullable String failure) {
    if (failure != null) {
      LOG.errorf("Commit %s of sale %s is parked: %s", entry.getId(), saleId, failure);
    }
    persistCommit(saleId, entry, DeadLetterEntity.PARKED, failure);
  }

  /**
   * Parks {@code entry} under the next sequence number. It becomes unrecovered once a readable
   * commit has that number.
   */
  void parkUnreadableEntry(String saleId, QueuedCommit entry, Head appliedHead, String failure) {
    LOG.errorf(
        "An entry of %d bytes for sale %s is parked: %s", entry.json().length, saleId, failure);
    DeadLetterEntity entity = createEntity(saleId, entry, DeadLetterEntity.PARKED, failure);
    entity.epoch = appliedHead.epoch();
    entity.sequence = findLastReceivedHead(saleId, appliedHead).sequence() + 1;
    entity.orderIds = List.of();
    persist(entity);
  }

  void recordUnrecoveredCommit(String saleId, QueuedCommit entry) {
    persistCommit(saleId, entry, DeadLetterEntity.UNRECOVERED, null);
    recordOrphanedPayments(saleId, entry);
  }

  /** Whether a parked commit has any of the sequence numbers of {@code commit}. */
  boolean overlapsParkedCommit(SaleCommit commit) {
    return find(
            PARKED_IN_SALE
                + " and previousSequence is not null and sequence > ?2 order by sequence",
            commit.saleId(),
            commit.previousHead().sequence())
        .firstResultOptional()
        .filter(
            parkedEntry -> requireNonNull(parkedEntry.previousSequence) < commit.head().sequence())
        .isPresent();
  }

  List<DeadLetterEntity> findNextParkedEntries(String saleId, Head appliedHead) {
    return find(
            PARKED_IN_SALE + " and sequence > ?2 order by sequence, number",
            saleId,
            appliedHead.sequence())
        .page(0, REPLAY_BATCH_SIZE)
        .list();
  }

  /**
   * Returns the unsealed sales whose first parked commit has not failed and is no longer behind a
   * gap.
   */
  List<String> findSalesWithClosedGap() {
    return sql.queryList(
"""
select id from sale, lateral (
  select previous_sequence, failure from dead_letter
  where dead_letter.sale = sale.id and dead_letter.status = 'parked'
    and previous_sequence is not null
  order by sequence limit 1) first
where not sealed and first.previous_sequence <= sale.sequence and first.failure is null
""",
        row -> row.getString(1));
  }

  void updateFailure(long number, String failure) {
    update("failure = ?1 where number = ?2", failure, number);
  }

  /**
   * Deletes the applied entries, and marks as unrecovered the others that {@code appliedHead} has
   * passed.
   */
  void removeAppliedEntries(String saleId, List<Long> appliedNumbers, Head appliedHead) {
    delete("number in ?1", appliedNumbers);
    update(
        "status = 'unrecovered' where " + PARKED_IN_SALE + " and sequence <= ?2",
        saleId,
        appliedHead.sequence());
  }

  private void persistCommit(
      String saleId, QueuedCommit entry, String status, @Nullable String failure) {
    SaleCommit commit = requireNonNull(entry.commit());
    DeadLetterEntity entity = createEntity(saleId, entry, status, failure);
    entity.epoch = commit.head().epoch();
    entity.previousSequence = commit.previousHead().sequence();
    entity.sequence = commit.head().sequence();
    entity.orderIds = listValidOrderIds(commit);
    persist(entity);
  }

  /** The provider received an acknowledgement for these payments and will not resend them. */
  private void recordOrphanedPayments(String saleId, QueuedCommit entry) {
    SaleCommit commit = entry.commit();
    for (SaleEvent event : commit == null ? List.<SaleEvent>of() : commit.events()) {
      if (event instanceof SaleEvent.PaymentChanged(Payment payment)) {
        RuntimeException failure = sql.runInSavepoint(() -> recordOrphanedPayment(payment));
        if (failure != null) {
          LOG.errorf(
              failure,
              "A payment in unrecovered commit %s of sale %s could not be recorded",
              entry.getId(),
              saleId);
        }
      }
    }
  }

  private void recordOrphanedPayment(Payment payment) {
    for (PaymentNotification.Kind kind : payment.receivedKinds()) {
      payments.recordOrphanedPayment(
          new PaymentNotification(
              kind, payment.orderId(), payment.id(), payment.amount(), payment.currency()),
          payment.updatedAt());
    }
  }

  private static DeadLetterEntity createEntity(
      String saleId, QueuedCommit entry, String status, @Nullable String failure) {
    DeadLetterEntity entity = new DeadLetterEntity();
    entity.saleId = saleId;
    entity.status = status;
    entity.failure = failure;
    entity.body = entry.json();
    return entity;
  }

  private static List<String> listValidOrderIds(SaleCommit commit) {
    List<String> orderIds = new ArrayList<>();
    for (SaleEvent event : commit.events()) {
      if (event instanceof SaleEvent.OrderChanged(Order order)
          && order != null
          && order.id() != null
          && OrderIds.parseSaleId(order.id()) != null) {
        orderIds.add(order.id());
      }
    }
    return orderIds;
  }
}
