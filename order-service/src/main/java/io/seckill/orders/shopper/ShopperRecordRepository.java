package io.seckill.orders.shopper;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import io.seckill.domain.shopper.Account;
import io.seckill.domain.shopper.ShopperChange;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.orders.jdbc.SqlColumns;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

@Singleton
public class ShopperRecordRepository implements PanacheRepositoryBase<ShopperRecordEntity, UUID> {
  private static final int RESTORE_PAGE_SIZE = 500;

  private final BulkSql sql;

  ShopperRecordRepository(BulkSql sql) {
    this.sql = sql;
  }

  /**
   * Serialises, until the transaction ends, all transfers of shopper data between Redis and
   * Postgres.
   */
  public void lockRecords() {
    sql.acquireAdvisoryLock("shoppers");
  }

  /** Returns, in order of number, the likes of one SKU or the follows of one brand. */
  public List<ShopperRecordEntity> findRecordsAfter(
      String kind, String recordId, long afterNumber, int maxCount) {
    return find(
            "kind = ?1 and recordId = ?2 and number > ?3 order by number",
            kind,
            recordId,
            afterNumber)
        .page(0, maxCount)
        .list();
  }

  List<ShopperRecordVersion> findByDigests(List<UUID> digests) {
    return toVersions(list("digest in ?1", digests));
  }

  /** Returns the next page of records, without tombstones, in order of digest. */
  List<ShopperRecordVersion> findPageAfter(ShopperChange.Kind kind, UUID afterDigest) {
    return toVersions(
        find(
                "kind = ?1 and recordId is not null and digest > ?2 order by digest",
                kind.toText(),
                afterDigest)
            .page(0, RESTORE_PAGE_SIZE)
            .list());
  }

  List<ShopperChange> findShopperRecords(String shopperId) {
    return ShopperRecordVersion.listContents(
        toVersions(list("shopperId = ?1 order by changedAtMicros", shopperId)));
  }

  Optional<Account> findAccount(String loginId) {
    return find("kind = ?1 and recordId = ?2", ShopperChange.Kind.ACCOUNT.toText(), loginId)
        .firstResultOptional()
        .map(entity -> entity.toVersion().content())
        .map(content -> content.parseValue(Account.class));
  }

  void deleteTombstonesAndSignOutsBefore(long cutoffMicros) {
    delete(
        "(recordId is null or kind = ?1) and changedAtMicros < ?2",
        ShopperChange.Kind.SIGN_OUT.toText(),
        cutoffMicros);
  }

  /** A record that replaces a tombstone gets a new number, so that feed fan-out sees it again. */
  void upsertVersions(Collection<ShopperRecordVersion> versions) {
    sql.update(
"""
insert into shopper_record (digest, kind, shopper, id, value, changed_at_micros)
select * from unnest(?::text[]::uuid[], ?::text[], ?::text[], ?::text[], ?::text[], ?::bigint[])
on conflict (digest) do update
set shopper = excluded.shopper, id = excluded.id, value = excluded.value,
    changed_at_micros = excluded.changed_at_micros,
    number = case when shopper_record.id is null then excluded.number
                  else shopper_record.number end
""",
        SqlColumns.toTextArray(versions, ShopperRecordVersion::digest),
        SqlColumns.toTextArray(versions, version -> version.kind().toText()),
        toContentColumn(versions, ShopperChange::shopperId),
        toContentColumn(versions, ShopperChange::id),
        toContentColumn(versions, ShopperChange::value),
        SqlColumns.toLongArray(versions, ShopperRecordVersion::changedAtMicros));
  }

  private static String[] toContentColumn(
      Collection<ShopperRecordVersion> versions, Function<ShopperChange, String> extractor) {
    return SqlColumns.toTextArray(
        versions, version -> version.content() == null ? null : extractor.apply(version.content()));
  }

  private static List<ShopperRecordVersion> toVersions(List<ShopperRecordEntity> entities) {
    return entities.stream().map(ShopperRecordEntity::toVersion).toList();
  }
}
