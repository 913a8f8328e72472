package io.seckill.inventory.decision;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.event.SaleCommit;
import io.seckill.domain.sale.SaleState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a batch. It takes effect only once it is committed.
 *
 * @param results one for each command
 * @param sale the state after the batch
 * @param commit the outbox entry; null if nothing changed
 */
public record Decision(
    List<CommandResult> results, SaleState sale, RecordSet writes, @Nullable SaleCommit commit) {}
