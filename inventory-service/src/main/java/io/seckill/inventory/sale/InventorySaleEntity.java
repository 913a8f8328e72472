package io.seckill.inventory.sale;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Validation;
import io.seckill.domain.json.Json;
import io.seckill.domain.sale.AuditReport;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.SaleStatus;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.LockModeType;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A sale's row in Postgres. While the sale is live, Redis has its current definition and stock. The
 * row lock serialises pre-warm, edits, transfers and settlement of one sale.
 */
@Entity(name = "Sale")
@SuppressWarnings("NullAway.Init") // Hibernate fills the fields.
public class InventorySaleEntity extends PanacheEntityBase {
  public enum Progress {
    /** Its units are debited from their products. Redis has not yet been written from this row. */
    CREATED,
    /** Written to Redis. Missing keys now mean data loss, and are never restored from this row. */
    WARMED,
    /** Unsold units are credited to their products. */
    SETTLED,
    /** Its Redis keys are deleted. */
    RELEASED
  }

  @Id public String id;

  @Enumerated(EnumType.STRING)
  public Progress progress;

  /** JSON of a {@link SaleState}: as planned, and after settlement as sealed. */
  public String state;

  /** The sale's revision in Redis after the last pre-warm; 0 before the first. */
  public long planRevision;

  /**
   * When the sale was recreated because Redis lost it before order-service had stored any commit.
   */
  public @Nullable Instant restartedAt;

  /** JSON of the {@link AuditReport} at the seal. */
  public @Nullable String audit;

  /** Throws {@code NOT_FOUND} if there is no such sale. */
  public static InventorySaleEntity getOrThrow(String saleId, LockModeType lockMode) {
    InventorySaleEntity sale = Validation.isId(saleId) ? findById(saleId, lockMode) : null;
    if (sale == null) {
      throw ErrorCode.NOT_FOUND.withDetail("No such sale").toException();
    }
    return sale;
  }

  /** Reads in a new transaction, which bypasses the caller's persistence context. */
  public static InventorySaleEntity readLatestRow(String saleId) {
    return QuarkusTransaction.requiringNew().call(() -> getOrThrow(saleId, LockModeType.NONE));
  }

  /** Runs {@code action} in a new transaction that locks the sale's row. */
  public static void runWithRowLock(String saleId, Consumer<InventorySaleEntity> action) {
    QuarkusTransaction.requiringNew()
        .run(() -> action.accept(getOrThrow(saleId, LockModeType.PESSIMISTIC_WRITE)));
  }

  public static List<String> listIds(Progress progress) {
    return QuarkusTransaction.requiringNew()
        .call(
            () ->
                getEntityManager()
                    .createQuery(
                        "select id from Sale where progress = :progress order by id", String.class)
                    .setParameter("progress", progress)
                    .getResultList());
  }

  public boolean isSettled() {
    return progress == Progress.SETTLED || progress == Progress.RELEASED;
  }

  /** Whether this row's plan has not yet been written to Redis. */
  public boolean isNewerThan(SaleStatus redisStatus) {
    return progress == Progress.CREATED || redisStatus.revision() < planRevision;
  }

  /** Adds {@link #restartedAt} to {@code report}, since order-service has no record of it. */
  public AuditReport addRestartTo(AuditReport report) {
    return restartedAt == null
        ? report
        : report.withRebuild(
            new AuditReport.Rebuild(
                restartedAt,
                1,
                0,
                0,
                List.of(),
                "Redis lost the sale before any of its commits reached Postgres, so it was recreated. Any earlier orders could not be recovered."));
  }

  public SaleState parseState() {
    return Json.read(state.getBytes(UTF_8), SaleState.class);
  }

  public void setProgressAndState(Progress nextProgress, SaleState sale) {
    progress = nextProgress;
    state = Json.toText(sale);
  }
}
