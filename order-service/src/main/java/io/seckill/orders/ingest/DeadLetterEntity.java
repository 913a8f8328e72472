package io.seckill.orders.ingest;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;

/**
 * A queue entry that was not applied. It has the events after {@code previousSequence}, up to
 * {@code sequence}.
 */
@DynamicUpdate
@Entity
@Table(name = "dead_letter")
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class DeadLetterEntity {
  /** The status of an entry that can still be applied. */
  public static final String PARKED = "parked";

  /** The status of an entry that will never be applied. */
  static final String UNRECOVERED = "unrecovered";

  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  public long number;

  @Column(name = "sale")
  public String saleId;

  public String status;
  public long epoch;

  /** Null if {@code body} is unreadable. */
  public @Nullable Long previousSequence;

  public long sequence;

  /** Why applying it failed; null if it only waits for its predecessor. */
  public @Nullable String failure;

  public List<String> orderIds;
  public byte[] body;

  @Column(insertable = false, updatable = false)
  public Instant createdAt;

  /** Returns why an entry with {@code failure} is parked. */
  public static String describeParkingReason(@Nullable String failure) {
    return failure == null ? "The next commit in sequence has not arrived" : failure;
  }

  QueuedCommit toQueuedCommit() {
    return QueuedCommit.parse(saleId, body);
  }
}
