-- Renames only: no table is rewritten. The view order_line keeps its column names, and the tables
-- keep the columns sale, shopper and key that it exposes.

-- First, because every ingest transaction locks this table first.
alter table sale rename terms to definition;

alter function instant rename to from_epoch_millis;

alter table item rename reported to reported_stock;

alter table sale_order rename placed to placed_sequence;
alter table sale_order rename claim to allocation;
alter table sale_order rename sealed_claim to sealed_allocation;
alter table sale_order rename given_up to abandoned;
alter index sale_order_sale_placed_key rename to sale_order_sale_placed_sequence_key;

-- A function body is stored as text, so it does not follow the renames.
create or replace function count_units() returns trigger language plpgsql set search_path from current as $$
declare
  change record;
begin
  for change in execute format(
      $sum$
        select sale, sku,
               coalesce(sum(sign * quantity) filter (where counted_as = 'held'), 0) as held,
               coalesce(sum(sign * quantity) filter (where counted_as = 'sold'), 0) as sold
        from (select sale, sign, coalesce(sealed_allocation, allocation) as counted_as,
                     unnest(skus) as sku, unnest(quantities) as quantity
              from (%s) changed) line
        group by sale, sku
      $sum$,
      case tg_op
        when 'INSERT' then 'select 1 as sign, * from new_rows'
        when 'DELETE' then 'select -1 as sign, * from old_rows'
        else 'select 1 as sign, * from new_rows union all select -1, * from old_rows'
      end)
  loop
    continue when change.held = 0 and change.sold = 0;
    update item set held = held + change.held, sold = sold + change.sold
    where sale = change.sale and sku = change.sku;
    if not found then
      raise foreign_key_violation using message = format('Sale %s has no %s', change.sale, change.sku);
    end if;
  end loop;
  return null;
end $$;

alter table payment rename heard to received_kinds;
alter table payment rename owed to refund_reason;
alter table payment rename due to refund_due;
alter table payment rename at to updated_at;

alter table waiting rename to waitlist_entry;
alter table waitlist_entry rename place to entry;
alter index waiting_pkey rename to waitlist_entry_pkey;
alter index waiting_sale_ticket_idx rename to waitlist_entry_sale_ticket_idx;

alter table raffle_entry rename entry to entry_number;
alter table raffle_entry rename step to outcome_sequence;
alter table raffle_entrant rename entry to entry_number;

alter table sale_step rename to sale_history;
alter table sale_history rename at to occurred_at;
alter table sale_history rename move to move_id;
alter table sale_history rename constraint sale_step_sale_fkey to sale_history_sale_fkey;
alter index sale_step_pkey rename to sale_history_pkey;
alter index sale_step_sale_number_idx rename to sale_history_sale_number_idx;
alter sequence sale_step_number_seq rename to sale_history_number_seq;

alter table taken_commit rename to processed_commit;
alter index taken_commit_pkey rename to processed_commit_pkey;

alter table set_aside rename to dead_letter;
alter table dead_letter rename fate to status;
alter table dead_letter rename previous to previous_sequence;
alter table dead_letter rename orders to order_ids;
alter table dead_letter rename at to created_at;
alter table dead_letter rename constraint set_aside_fate_check to dead_letter_status_check;
alter table dead_letter rename constraint set_aside_sale_fkey to dead_letter_sale_fkey;
alter index set_aside_pkey rename to dead_letter_pkey;
alter index set_aside_sale_fate_sequence_idx rename to dead_letter_sale_status_sequence_idx;
alter sequence set_aside_number_seq rename to dead_letter_number_seq;

alter table shopper_record rename at to changed_at_micros;

-- The table has one row, and its entity needs a primary key.
alter table shopper_outbox rename batches to batch_count;
alter table shopper_outbox add id int primary key default 1 check (id = 1);

alter table bulletin rename to feed_fanout_cursor;
alter table feed_fanout_cursor rename told to last_notified_id;
alter index bulletin_pkey rename to feed_fanout_cursor_pkey;

alter table untold_turn rename to pending_promotion_notification;
alter index untold_turn_pkey rename to pending_promotion_notification_pkey;

alter table daily_sold rename at to updated_at;

alter table tallied_sale rename to daily_sold_checkpoint;
alter index tallied_sale_pkey rename to daily_sold_checkpoint_pkey;

alter table endpoint rename to webhook_endpoint;
alter index endpoint_pkey rename to webhook_endpoint_pkey;

alter table delivery rename to webhook_delivery;
alter table webhook_delivery rename at to occurred_at;
alter table webhook_delivery rename failures to failure_count;
alter table webhook_delivery rename next_at to next_attempt_at;
alter table webhook_delivery rename constraint delivery_state_check to webhook_delivery_state_check;
alter index delivery_pkey rename to webhook_delivery_pkey;
alter index delivery_endpoint_next_at_number_idx rename to webhook_delivery_endpoint_next_attempt_at_number_idx;
alter sequence delivery_number_seq rename to webhook_delivery_number_seq;

-- V1 cannot be edited, so these replace its comments.
comment on table sale is 'The checkpoint of a sale: epoch, sequence and commit_id of the last applied commit. A transaction locks this row before it writes other rows of the sale.';
comment on table item is 'The triggers of sale_order maintain held and sold. reported_stock has the counts that Redis reported with the last applied commit, for the audit.';
comment on table sale_order is 'One row for each order, with its lines as arrays, because ingest cost is per row.';
comment on column sale_order.sealed_allocation is 'The allocation when the sale was sealed, which its counts keep; null unless the order has changed since.';
comment on table payment is 'sale is empty for a payment that no sale has applied. sequence is the checkpoint at which the row was inserted.';
comment on table raffle_entry is 'The public record of a raffle. It has no shopper ids, and is kept after settlement.';
comment on table raffle_entrant is 'The owner of each raffle entry, which is shown only to that shopper.';
comment on table sale_history is 'Lifecycle transitions, stock moves and rebuilds. Only stock moves have move_id, sku and units.';
comment on table stock_return is 'Units that inventory-service has not yet credited to their product.';
comment on table processed_commit is 'Every commit received from the queue, applied or not. It distinguishes a duplicate from a fork.';
comment on table dead_letter is 'Commits that were not applied. Parked ones can be replayed; unrecovered ones cannot. previous_sequence is null for an unreadable entry.';
comment on table shopper_record is 'Accounts, sign-outs, addresses, likes and follows. A removed record leaves a tombstone with a null id. number is assigned under one lock, so it increases in commit order.';
comment on table shopper_outbox is 'The number of batches read from the shopper outbox. A lower count in Redis indicates data loss.';
comment on table feed_fanout_cursor is 'Fan-out progress of a sale for one SKU or brand. last_notified_id is a shopper_record.number.';
comment on table pending_promotion_notification is 'Orders placed from a waitlist that have no feed entry yet.';
comment on table daily_sold is 'The change of an item''s sold count per day, up to the sequence in daily_sold_checkpoint.';
comment on table webhook_delivery is 'The webhook outbox and delivery log. Personal data is read from the order when it is sent.';
comment on table installation is 'One row. id is part of the default Kafka topic name. The last brokers and topic are kept until that topic is drained.';
