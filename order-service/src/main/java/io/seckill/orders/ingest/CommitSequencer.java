package io.seckill.orders.ingest;

import io.seckill.domain.event.SaleCommit;
import io.seckill.domain.sale.Head;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.orders.jdbc.SqlColumns;
import io.seckill.orders.repository.SaleCheckpoint;
import io.seckill.orders.repository.SaleRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Deduplicates and orders a sale's commits in the caller's transaction. A commit is applied only if
 * its predecessor is the sale's checkpoint, so nothing is applied across a gap or a fork.
 */
@Singleton
final class CommitSequencer {
  /** {@code failure} is why the first entry could not be applied, if it was tried. */
  private record ApplyResult(int appliedCount, @Nullable String failure) {}

  private static final String UNREADABLE_MESSAGE =
      "The entry is not a readable commit of this sale";

  private final BulkSql sql;
  private final SaleRepository sales;
  private final DeadLetterRepository deadLetters;
  private final CommitBatchWriter writer;

  CommitSequencer(
      BulkSql sql,
      SaleRepository sales,
      DeadLetterRepository deadLetters,
      CommitBatchWriter writer) {
    this.sql = sql;
    this.sales = sales;
    this.deadLetters = deadLetters;
    this.writer = writer;
  }

  /** Drops duplicates. Every other entry is applied, parked or recorded as unrecovered. */
  void processEntries(String saleId, List<QueuedCommit> entries) {
    LockedSale sale = new LockedSale(saleId);
    List<QueuedCommit> newEntries = removeDuplicates(saleId, entries);
    for (int index = 0; index < newEntries.size(); ) {
      index += sale.processPrefix(newEntries.subList(index, newEntries.size()));
    }
  }

  /** Retries one batch of parked entries, and returns whether the checkpoint advanced. */
  boolean retryParkedBatch(String saleId) {
    LockedSale sale = new LockedSale(saleId);
    List<Long> entryNumbers = new ArrayList<>();
    List<QueuedCommit> entries = new ArrayList<>();
    for (DeadLetterEntity parkedEntry :
        deadLetters.findNextParkedEntries(saleId, sale.appliedHead)) {
      QueuedCommit entry = parkedEntry.toQueuedCommit();
      // An unreadable entry blocks only the commits whose predecessor it was.
      if (entry.commit() != null) {
        entryNumbers.add(parkedEntry.number);
        entries.add(entry);
      }
    }
    ApplyResult result = sale.applyContiguousPrefix(entries);
    if (result.failure() != null) {
      deadLetters.updateFailure(entryNumbers.getFirst(), result.failure());
    }
    deadLetters.removeAppliedEntries(
        saleId, entryNumbers.subList(0, result.appliedCount()), sale.appliedHead);
    return result.appliedCount() > 0;
  }

  private List<QueuedCommit> removeDuplicates(String saleId, List<QueuedCommit> entries) {
    Set<String> newIds =
        new HashSet<>(
            sql.queryList(
"""
insert into processed_commit select ?, * from unnest(?::bigint[], ?::text[])
on conflict do nothing returning id
""",
                row -> row.getString(1),
                saleId,
                SqlColumns.toLongArray(entries, QueuedCommit::getSequence),
                SqlColumns.toTextArray(entries, QueuedCommit::getId)));
    return entries.stream().filter(entry -> newIds.remove(entry.getId())).toList();
  }

  /** A sale's checkpoint, which is locked from construction until the transaction ends. */
  private final class LockedSale {
    private final String saleId;
    private Head appliedHead;
    private boolean forked;

    LockedSale(String saleId) {
      this.saleId = saleId;
      SaleCheckpoint checkpoint = sales.lockCheckpoint(saleId);
      appliedHead = checkpoint.head();
      forked = checkpoint.forked();
    }

    /** Processes at least the first of {@code entries}, and returns how many it processed. */
    int processPrefix(List<QueuedCommit> entries) {
      QueuedCommit firstEntry = entries.getFirst();
      SaleCommit commit = firstEntry.commit();
      if (commit == null) {
        deadLetters.parkUnreadableEntry(saleId, firstEntry, appliedHead, UNREADABLE_MESSAGE);
      } else if (commit.head().epoch() < appliedHead.epoch()) {
        deadLetters.recordUnrecoveredCommit(saleId, firstEntry);
      } else if (isFork(commit)) {
        forked = true;
        sales.setForked(saleId, true);
        deadLetters.recordUnrecoveredCommit(saleId, firstEntry);
      } else {
        ApplyResult result = applyContiguousPrefix(entries);
        if (result.appliedCount() > 0) {
          return result.appliedCount();
        }
        deadLetters.parkCommit(saleId, firstEntry, result.failure());
      }
      return 1;
    }

    ApplyResult applyContiguousPrefix(List<QueuedCommit> entries) {
      List<SaleCommit> contiguousCommits = new ArrayList<>();
      Head lastHead = appliedHead;
      for (QueuedCommit entry : entries) {
        SaleCommit commit = entry.commit();
        if (commit == null || !commit.previousHead().equals(lastHead)) {
          break;
        }
        contiguousCommits.add(commit);
        lastHead = commit.head();
      }
      String failureMessage = null;
      // Halving the batch isolates the failing commit, and applies those before it.
      for (int size = contiguousCommits.size(); size > 0; size /= 2) {
        List<SaleCommit> batch = contiguousCommits.subList(0, size);
        RuntimeException failure = sql.runInSavepoint(() -> writer.writeCommits(saleId, batch));
        if (failure == null) {
          appliedHead = batch.getLast().head();
          return new ApplyResult(size, null);
        }
        // Later lines of a Postgres error quote the row, which may contain personal data.
        failureMessage = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
      }
      return new ApplyResult(0, failureMessage);
    }

    private boolean isFork(SaleCommit commit) {
      Head previousHead = commit.previousHead();
      boolean diverges =
          !previousHead.equals(appliedHead)
              && (forked || previousHead.sequence() <= appliedHead.sequence());
      return previousHead.epoch() == appliedHead.epoch()
          && (diverges || deadLetters.overlapsParkedCommit(commit));
    }
  }
}
