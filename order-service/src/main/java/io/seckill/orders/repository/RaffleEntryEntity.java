package io.seckill.orders.repository;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.domain.json.KebabCaseEnum;
import io.seckill.domain.sale.DrawPage;
import io.seckill.orders.jdbc.SqlColumns;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.util.LinkedHashMap;
import java.util.Map;
import org.hibernate.annotations.Immutable;

/** An entry of a raffle's public record. */
@Immutable
@IdClass(RaffleEntryEntity.Key.class)
@Entity
@Table(name = "raffle_entry")
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class RaffleEntryEntity {
  public record Key(String saleId, long entryNumber) {}

  @Id
  @Column(name = "sale")
  public String saleId;

  @Id public long entryNumber;

  @Column(name = "units")
  public String unitsJson;

  public String outcome;
  public long outcomeSequence;

  DrawPage.Entry toEntry() {
    Map<String, Long> unitsBySku = new LinkedHashMap<>();
    SqlColumns.parseJson(unitsJson, JsonNode.class)
        .properties()
        .forEach(item -> unitsBySku.put(item.getKey(), item.getValue().asLong()));
    return new DrawPage.Entry(
        entryNumber,
        unitsBySku,
        KebabCaseEnum.parse(DrawPage.Outcome.class, outcome),
        outcomeSequence);
  }
}
