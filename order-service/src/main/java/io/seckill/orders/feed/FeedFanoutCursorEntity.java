package io.seckill.orders.feed;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.DynamicUpdate;

/** The fan-out progress of a sale through the likers of one SKU or the followers of one brand. */
@DynamicUpdate
@IdClass(FeedFanoutCursorEntity.Key.class)
@Entity
@Table(name = "feed_fanout_cursor")
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class FeedFanoutCursorEntity {
  public record Key(String saleId, String kind, String subject) {}

  @Id
  @Column(name = "sale")
  public String saleId;

  /** The kind of shopper record: a like or a follow. */
  @Id public String kind;

  /** The SKU or the brand. */
  @Id public String subject;

  public Instant dueAt;

  /** The number of the last shopper record whose owner was notified. */
  public long lastNotifiedId;
}
