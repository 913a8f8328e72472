package io.seckill.orders.repository;

import io.seckill.domain.sale.Head;
import jakarta.persistence.Basic;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;

/** A sale's checkpoint, with its definition and status at that checkpoint. */
@DynamicUpdate
@Entity
@Table(name = "sale")
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class RecordedSaleEntity {
  @Id public String id;
  public long epoch;
  public long sequence;
  public String commitId;
  public boolean sealed;
  public boolean forked;

  /** Null until the first commit is applied. Lazy, since it grows with the number of items. */
  @Basic(fetch = FetchType.LAZY)
  @Column(name = "definition", updatable = false)
  public @Nullable String definitionJson;

  @Column(name = "status", updatable = false)
  public @Nullable String statusJson;

  SaleCheckpoint toCheckpoint() {
    return new SaleCheckpoint(new Head(epoch, sequence, commitId), sealed, forked);
  }
}
