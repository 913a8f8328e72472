package io.seckill.orders.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.sale.Head;
import io.seckill.orders.OrderServiceTestBase;
import io.seckill.orders.repository.SaleCheckpoint;
import io.seckill.orders.repository.SaleRepository;
import io.seckill.runtime.http.ProblemExceptionMapper;
import jakarta.inject.Inject;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class TransactionsTest extends OrderServiceTestBase {
  @Inject SaleRepository saleRepository;

  private final String saleId = generateId("sale");

  @Test
  void rollsBackPanacheAndBulkWritesTogether() {
    transactions.run(() -> saleRepository.lockCheckpoint(saleId));

    assertThatThrownBy(
            () ->
                transactions.run(
                    () -> {
                      saleRepository.setForked(saleId, true);
                      saleRepository.advanceCheckpoint(saleId, new Head(1, 5, "commit"));
                      assertThat(saleRepository.getCheckpoint(saleId))
                          .isEqualTo(new SaleCheckpoint(new Head(1, 5, "commit"), false, true));
                      throw new IllegalStateException("rollback");
                    }))
        .hasMessage("rollback");

    assertThat(transactions.call(() -> saleRepository.getCheckpoint(saleId)))
        .isEqualTo(SaleCheckpoint.NONE);
  }

  @Test
  void snapshotIsRepeatableReadAndReadOnlyForOneTransaction() {
    assertThat(transactions.callInSnapshot(this::readTransactionMode))
        .containsExactly("repeatable read, on");
    assertThat(transactions.call(this::readTransactionMode)).containsExactly("read committed, off");
  }

  @Test
  void saleLockExcludesWritersButNotForeignKeyChecks() {
    transactions.run(() -> saleRepository.lockCheckpoint(saleId));

    transactions.run(
        () -> {
          saleRepository.lockCheckpoint(saleId);
          assertThatThrownBy(() -> lockInNewTransaction("no key update"))
              .hasMessageContaining("could not obtain lock");
          assertThat(lockInNewTransaction("key share")).containsExactly(saleId);
        });
  }

  @Test
  void savepointRollsBackOnlyThePermanentFailure() {
    transactions.run(
        () -> {
          saleRepository.lockCheckpoint(saleId);
          saleRepository.setForked(saleId, true);
          assertThat(
                  sql.runInSavepoint(
                      () -> {
                        saleRepository.advanceCheckpoint(saleId, new Head(1, 5, "commit"));
                        sql.update("update sale set epoch = null where id = ?", saleId);
                      }))
              .isInstanceOf(UncheckedSqlException.class);
        });

    assertThat(transactions.call(() -> saleRepository.getCheckpoint(saleId)))
        .isEqualTo(new SaleCheckpoint(Head.NONE, false, true));
  }

  @Test
  void savepointPropagatesATransientFailure() {
    assertThatThrownBy(
            () ->
                transactions.run(
                    () ->
                        sql.runInSavepoint(
                            () -> sql.update("do $$ begin raise lock_not_available; end $$"))))
        .isInstanceOf(UncheckedSqlException.class);
  }

  @Test
  void reportsAConnectionLostBeforeTheCommitAsUnavailable() {
    assertThatThrownBy(
            () ->
                transactions.run(
                    () -> {
                      saleRepository.lockCheckpoint(saleId);
                      int backendPid =
                          sql.queryList("select pg_backend_pid()", row -> row.getInt(1)).getFirst();
                      transactions.run(
                          () ->
                              sql.queryList(
                                  "select pg_terminate_backend(?, 10000)",
                                  row -> true,
                                  backendPid));
                    }))
        .satisfies(
            failure ->
                assertThat(ProblemExceptionMapper.toRejection(failure).code())
                    .isEqualTo(ErrorCode.UNAVAILABLE));

    waitUntilAsserted(
        () -> assertThat(transactions.call(() -> saleRepository.hasSale(saleId))).isFalse());
  }

  private List<String> readTransactionMode() {
    return sql.queryList(
        "select current_setting('transaction_isolation') || ', ' || current_setting('transaction_read_only')",
        row -> row.getString(1));
  }

  private List<String> lockInNewTransaction(String lockStrength) {
    return transactions.call(
        () ->
            sql.queryList(
                "select id from sale where id = ? for " + lockStrength + " nowait",
                row -> row.getString(1),
                saleId));
  }
}
