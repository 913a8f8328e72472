package io.seckill.orders.repository;

import static java.util.Objects.requireNonNull;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.error.Validation;
import io.seckill.domain.json.Json;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.SaleStatus;
import io.seckill.domain.sale.Stock;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.orders.jdbc.SqlColumns;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Each sale's checkpoint, definition and status, as applied from its commits. */
@Singleton
public class SaleRepository implements PanacheRepositoryBase<RecordedSaleEntity, String> {
  private static final Set<SaleStatus.Stage> UNENDED_STAGES =
      Set.of(SaleStatus.Stage.CLOSED, SaleStatus.Stage.ARMED, SaleStatus.Stage.STARTED);

  private final BulkSql sql;
  private final ItemCountsRepository items;

  SaleRepository(BulkSql sql, ItemCountsRepository items) {
    this.sql = sql;
    this.items = items;
  }

  public static RejectionException createNotFoundException(String saleId) {
    return ErrorCode.NOT_FOUND.withDetail("No such sale: " + saleId).toException();
  }

  public boolean hasSale(String saleId) {
    return findSale(saleId).isPresent();
  }

  /** Returns {@link SaleCheckpoint#NONE} for an unknown or malformed {@code saleId}. */
  public SaleCheckpoint getCheckpoint(String saleId) {
    return findSale(saleId).map(RecordedSaleEntity::toCheckpoint).orElse(SaleCheckpoint.NONE);
  }

  /** Creates the sale's row if it is missing, and locks it until the transaction ends. */
  public SaleCheckpoint lockCheckpoint(String saleId) {
    sql.update(
        "insert into sale (id, epoch, sequence, commit_id) values (?, ?, ?, ?) on conflict do nothing",
        saleId,
        Head.NONE.epoch(),
        Head.NONE.sequence(),
        Head.NONE.commitId());
    return findById(saleId, LockModeType.PESSIMISTIC_WRITE).toCheckpoint();
  }

  /** The caller holds the sale's lock. */
  public void setForked(String saleId, boolean forked) {
    findById(saleId).forked = forked;
  }

  /** Uses plain SQL, since it runs in the ingest savepoint. */
  public void advanceCheckpoint(String saleId, Head head) {
    sql.update(
        "update sale set epoch = ?, sequence = ?, commit_id = ? where id = ?",
        head.epoch(),
        head.sequence(),
        head.commitId(),
        saleId);
  }

  /** Uses plain SQL, since it runs in the ingest savepoint. */
  public void updateDefinitionAndStatus(
      String saleId, SaleDefinition definition, SaleStatus status) {
    sql.update(
        "update sale set definition = ?::json, status = ?::json, sealed = ? where id = ?",
        Json.toText(definition),
        Json.toText(status),
        status.stage() == SaleStatus.Stage.SEALED,
        saleId);
  }

  public Optional<SaleDefinition> findDefinition(String saleId) {
    return findSale(saleId)
        .map(sale -> sale.definitionJson)
        .map(json -> SqlColumns.parseJson(json, SaleDefinition.class));
  }

  /**
   * Returns the sale at its checkpoint, with the stock that Postgres derives from the order rows.
   */
  public Optional<SaleState> findState(String saleId) {
    return findDefinition(saleId)
        .map(
            definition -> {
              RecordedSaleEntity sale = findById(saleId);
              Map<String, Stock> stock = items.findCountedStock(saleId);
              stock.keySet().retainAll(definition.items().keySet());
              return new SaleState(
                  sale.toCheckpoint().head(), definition, parseStatus(sale), stock);
            });
  }

  /** Returns the revision of each sale that has not ended, by sale id. */
  public Map<String, Long> findUnendedRevisions() {
    Map<String, Long> revisions = new HashMap<>();
    for (RecordedSaleEntity sale : list("sealed = false and statusJson is not null")) {
      SaleStatus status = parseStatus(sale);
      if (UNENDED_STAGES.contains(status.stage())) {
        revisions.put(sale.id, status.revision());
      }
    }
    return revisions;
  }

  private Optional<RecordedSaleEntity> findSale(String saleId) {
    return Validation.isId(saleId) ? findByIdOptional(saleId) : Optional.empty();
  }

  private static SaleStatus parseStatus(RecordedSaleEntity sale) {
    return SqlColumns.parseJson(requireNonNull(sale.statusJson), SaleStatus.class);
  }
}
