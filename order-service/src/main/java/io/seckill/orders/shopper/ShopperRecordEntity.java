package io.seckill.orders.shopper;

import static java.util.Objects.requireNonNull;

import io.seckill.domain.json.KebabCaseEnum;
import io.seckill.domain.shopper.ShopperChange;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.UUID;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

/**
 * An account, sign-out, address, like or follow. A tombstone has a null shopper id, record id and
 * value.
 */
@Immutable
@Entity
@Table(name = "shopper_record")
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class ShopperRecordEntity {
  @Id public UUID digest;
  public String kind;

  /**
   * Increases in commit order, since it is assigned under {@link
   * ShopperRecordRepository#lockRecords}.
   */
  public long number;

  @Column(name = "shopper")
  public @Nullable String shopperId;

  @Column(name = "id")
  public @Nullable String recordId;

  @Column(name = "value")
  public @Nullable String recordValue;

  public long changedAtMicros;

  ShopperRecordVersion toVersion() {
    ShopperChange.Kind parsedKind = KebabCaseEnum.parse(ShopperChange.Kind.class, kind);
    return new ShopperRecordVersion(
        digest,
        parsedKind,
        shopperId == null
            ? null
            : new ShopperChange(
                parsedKind,
                shopperId,
                requireNonNull(recordId),
                requireNonNull(recordValue),
                false,
                changedAtMicros),
        changedAtMicros);
  }
}
