package io.seckill.orders.repository;

import io.seckill.domain.json.KebabCaseEnum;
import io.seckill.domain.order.Order;
import io.seckill.domain.shopper.Address;
import io.seckill.orders.jdbc.SqlColumns;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

/** An order row. Its lines are three parallel arrays. {@link OrderRepository} writes it in bulk. */
@Immutable
@Entity
@Table(name = "sale_order")
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class OrderEntity {
  @Id public String id;

  @Column(name = "sale")
  public String saleId;

  @Column(name = "shopper")
  public String shopperId;

  @Column(name = "key")
  public String idempotencyKey;

  public long placedSequence;
  public long version;
  public Instant createdAt;
  public @Nullable Instant expiresAt;
  public List<String> skus;
  public List<Long> quantities;
  public List<Long> unitPrices;
  public String currency;
  public String state;
  public String allocation;
  public @Nullable String sealedAllocation;
  public @Nullable String paymentId;
  public boolean abandoned;

  @Column(name = "address")
  public @Nullable String addressJson;

  /** Maps a row without Hibernate, for scans of a whole sale. */
  static OrderEntity fromRow(ResultSet row) throws SQLException {
    OrderEntity entity = new OrderEntity();
    entity.id = row.getString("id");
    entity.saleId = row.getString("sale");
    entity.shopperId = row.getString("shopper");
    entity.idempotencyKey = row.getString("key");
    entity.placedSequence = row.getLong("placed_sequence");
    entity.version = row.getLong("version");
    entity.createdAt = SqlColumns.readInstant(row, "created_at");
    entity.expiresAt = SqlColumns.readOptionalInstant(row, "expires_at");
    entity.skus = SqlColumns.readStrings(row, "skus");
    entity.quantities = SqlColumns.readLongs(row, "quantities");
    entity.unitPrices = SqlColumns.readLongs(row, "unit_prices");
    entity.currency = row.getString("currency");
    entity.state = row.getString("state");
    entity.allocation = row.getString("allocation");
    entity.sealedAllocation = row.getString("sealed_allocation");
    entity.paymentId = row.getString("payment_id");
    entity.abandoned = row.getBoolean("abandoned");
    entity.addressJson = row.getString("address");
    return entity;
  }

  Order toOrder() {
    List<Order.Line> lines = new ArrayList<>(skus.size());
    for (int i = 0; i < skus.size(); i++) {
      lines.add(new Order.Line(skus.get(i), quantities.get(i), unitPrices.get(i)));
    }
    return new Order(
        id,
        saleId,
        shopperId,
        idempotencyKey,
        lines,
        currency,
        addressJson == null ? null : SqlColumns.parseJson(addressJson, Address.class),
        createdAt.toEpochMilli(),
        expiresAt == null ? null : expiresAt.toEpochMilli(),
        KebabCaseEnum.parse(Order.State.class, state),
        KebabCaseEnum.parse(Order.Allocation.class, allocation),
        paymentId,
        abandoned,
        placedSequence,
        version);
  }

  StoredOrder toStoredOrder() {
    return new StoredOrder(
        toOrder(),
        sealedAllocation == null
            ? null
            : KebabCaseEnum.parse(Order.Allocation.class, sealedAllocation));
  }
}
