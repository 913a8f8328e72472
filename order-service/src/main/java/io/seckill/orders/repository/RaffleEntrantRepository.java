package io.seckill.orders.repository;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.orders.jdbc.SqlColumns;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

@Singleton
public class RaffleEntrantRepository
    implements PanacheRepositoryBase<RaffleEntrantEntity, RaffleEntrantEntity.Key> {
  private final BulkSql sql;

  RaffleEntrantRepository(BulkSql sql) {
    this.sql = sql;
  }

  public Optional<Long> findEntryNumber(String saleId, String shopperId) {
    return find("shopperId = ?1 and saleId = ?2", shopperId, saleId)
        .firstResultOptional()
        .map(entrant -> entrant.entryNumber);
  }

  public Map<String, Long> findEntryNumbersBySale(String shopperId) {
    return list("shopperId", shopperId).stream()
        .collect(Collectors.toMap(entrant -> entrant.saleId, entrant -> entrant.entryNumber));
  }

  public void deleteShopperEntries(String shopperId) {
    delete("shopperId", shopperId);
  }

  public void upsertEntrants(String saleId, Map<String, Long> entryNumbersByShopperId) {
    if (entryNumbersByShopperId.isEmpty()) {
      return;
    }
    sql.update(
"""
insert into raffle_entrant (sale, shopper, entry_number)
select ?, * from unnest(?::text[], ?::bigint[])
on conflict (shopper, sale) do update set entry_number = excluded.entry_number
""",
        saleId,
        SqlColumns.toTextArray(entryNumbersByShopperId.entrySet(), Map.Entry::getKey),
        SqlColumns.toLongArray(entryNumbersByShopperId.entrySet(), Map.Entry::getValue));
  }
}
