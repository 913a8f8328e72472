package io.seckill.orders.repository;

import io.seckill.domain.order.WaitlistEntry;
import io.seckill.orders.jdbc.SqlColumns;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import org.hibernate.annotations.Immutable;

/** A shopper's waitlist or raffle entry in one sale. */
@Immutable
@IdClass(WaitlistEntryEntity.Key.class)
@Entity
@Table(name = "waitlist_entry")
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class WaitlistEntryEntity {
  public record Key(String shopperId, String saleId) {}

  @Id
  @Column(name = "shopper")
  public String shopperId;

  @Id
  @Column(name = "sale")
  public String saleId;

  public long ticket;

  @Column(name = "entry")
  public String entryJson;

  public WaitlistEntry toEntry() {
    return SqlColumns.parseJson(entryJson, WaitlistEntry.class);
  }
}
