package io.seckill.orders.repository;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import io.seckill.domain.json.Json;
import io.seckill.domain.sale.DrawPage;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.orders.jdbc.SqlColumns;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

@Singleton
public class RaffleEntryRepository
    implements PanacheRepositoryBase<RaffleEntryEntity, RaffleEntryEntity.Key> {
  /** Entry numbers are event sequence numbers, so a page has at most half this many entries. */
  private static final long ENTRY_NUMBERS_PER_PAGE = 10_000;

  private final BulkSql sql;

  RaffleEntryRepository(BulkSql sql) {
    this.sql = sql;
  }

  public Optional<DrawPage.Entry> findEntry(String saleId, long entryNumber) {
    return findByIdOptional(new RaffleEntryEntity.Key(saleId, entryNumber))
        .map(RaffleEntryEntity::toEntry);
  }

  public long countPages(String saleId) {
    long maxEntryNumber =
        find("saleId = ?1 order by entryNumber desc", saleId)
            .firstResultOptional()
            .map(entry -> entry.entryNumber)
            .orElse(0L);
    return maxEntryNumber / ENTRY_NUMBERS_PER_PAGE + 1;
  }

  public List<DrawPage.Entry> findPage(String saleId, long pageIndex) {
    return list(
            "saleId = ?1 and entryNumber >= ?2 and entryNumber < ?3 order by entryNumber",
            saleId,
            pageIndex * ENTRY_NUMBERS_PER_PAGE,
            (pageIndex + 1) * ENTRY_NUMBERS_PER_PAGE)
        .stream()
        .map(RaffleEntryEntity::toEntry)
        .toList();
  }

  /**
   * Deletes withdrawn entries and upserts the others. {@code changes} has at most one for each
   * entry.
   */
  public void applyChanges(String saleId, Collection<DrawPage.Entry> changes) {
    if (changes.isEmpty()) {
      return;
    }
    sql.update(
"""
with change (entry_number, units, outcome, outcome_sequence) as (
  select * from unnest(?::bigint[], ?::text[]::json[], ?::text[], ?::bigint[])),
withdrawn as (
  delete from raffle_entry
  where sale = ?
    and entry_number = any(array(select entry_number from change where outcome = 'withdrawn')))
insert into raffle_entry (sale, entry_number, units, outcome, outcome_sequence)
select ?, * from change where outcome <> 'withdrawn'
on conflict (sale, entry_number) do update
set units = excluded.units, outcome = excluded.outcome, outcome_sequence = excluded.outcome_sequence
""",
        SqlColumns.toLongArray(changes, DrawPage.Entry::entryNumber),
        SqlColumns.toTextArray(changes, change -> Json.toText(change.units())),
        SqlColumns.toTextArray(changes, change -> change.outcome().toText()),
        SqlColumns.toLongArray(changes, DrawPage.Entry::outcomeSequence),
        saleId,
        saleId);
  }
}
