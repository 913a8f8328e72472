package io.seckill.orders.jdbc;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.narayana.jta.QuarkusTransactionException;
import io.seckill.domain.error.RejectionException;
import jakarta.inject.Singleton;
import java.util.function.Supplier;
import org.hibernate.Session;
import org.jspecify.annotations.Nullable;

/**
 * Runs work in a new JTA transaction, which Panache and {@link BulkSql} share. Thread-safe; its
 * methods block.
 */
@Singleton
public final class Transactions {
  private final Session session;
  private final BulkSql sql;

  Transactions(Session session, BulkSql sql) {
    this.session = session;
    this.sql = sql;
  }

  /** Commits if {@code action} returns, and rolls back if it throws. */
  public <T extends @Nullable Object> T call(Supplier<T> action) {
    try {
      return QuarkusTransaction.requiringNew()
          .call(
              () -> {
                T result = action.get();
                // A failed flush during the commit would be reported below as an outage.
                session.flush();
                return result;
              });
    } catch (QuarkusTransactionException e) {
      // It wraps a failed commit or rollback, but also an Error from the action.
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw RejectionException.ofUnavailable("Postgres", e);
    }
  }

  public void run(Runnable action) {
    call(
        () -> {
          action.run();
          return true;
        });
  }

  /** Runs {@code action} in a read-only transaction whose queries all see one snapshot. */
  public <T> T callInSnapshot(Supplier<T> action) {
    return call(
        () -> {
          sql.update("set transaction isolation level repeatable read, read only");
          return action.get();
        });
  }
}
