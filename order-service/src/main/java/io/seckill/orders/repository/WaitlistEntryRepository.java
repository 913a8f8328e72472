package io.seckill.orders.repository;

import static java.util.Objects.requireNonNull;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.json.Json;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.orders.jdbc.SqlColumns;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Map;

@Singleton
public class WaitlistEntryRepository
    implements PanacheRepositoryBase<WaitlistEntryEntity, WaitlistEntryEntity.Key> {
  private final BulkSql sql;

  WaitlistEntryRepository(BulkSql sql) {
    this.sql = sql;
  }

  public boolean hasEntry(String saleId, String shopperId) {
    return count("shopperId = ?1 and saleId = ?2", shopperId, saleId) > 0;
  }

  public List<WaitlistEntryEntity> findShopperEntries(String shopperId) {
    return list("shopperId = ?1 order by saleId", shopperId);
  }

  public List<SaleEvent.WaitlistChanged> findEntriesCreatedIn(String saleId, SequenceRange range) {
    return list(
            "saleId = ?1 and ticket > ?2 and ticket <= ?3 order by ticket",
            saleId,
            range.afterSequence(),
            range.lastSequence())
        .stream()
        .map(entity -> new SaleEvent.WaitlistChanged(entity.shopperId, entity.toEntry()))
        .toList();
  }

  /** Returns the number of entries that request each SKU. */
  public Map<String, Long> countEntriesBySku(String saleId) {
    return sql.queryMap(
"""
select sku, count(*) from waitlist_entry, json_object_keys(entry -> 'basket' -> 'units') sku
where sale = ? group by sku
""",
        row -> row.getLong(2),
        saleId);
  }

  public void deleteEntry(String saleId, String shopperId) {
    applyChanges(saleId, List.of(new SaleEvent.WaitlistChanged(shopperId, null)));
  }

  /** {@code changes} has at most one for each shopper. */
  public void applyChanges(String saleId, Collection<SaleEvent.WaitlistChanged> changes) {
    if (changes.isEmpty()) {
      return;
    }
    // The concatenation makes Postgres use the primary key instead of scanning the sale.
    sql.update(
        "delete from waitlist_entry where shopper = any(?::text[]) and sale || '' = ?",
        SqlColumns.toTextArray(changes, SaleEvent.WaitlistChanged::shopperId),
        saleId);
    List<SaleEvent.WaitlistChanged> additions =
        changes.stream().filter(change -> change.entry() != null).toList();
    sql.update(
"""
insert into waitlist_entry (sale, shopper, ticket, entry)
select ?, * from unnest(?::text[], ?::bigint[], ?::text[]::json[])
""",
        saleId,
        SqlColumns.toTextArray(additions, SaleEvent.WaitlistChanged::shopperId),
        SqlColumns.toLongArray(additions, change -> requireNonNull(change.entry()).ticket()),
        SqlColumns.toTextArray(additions, change -> Json.toText(requireNonNull(change.entry()))));
  }
}
