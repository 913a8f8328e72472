create function instant(epoch_millis bigint) returns timestamptz language sql stable
return timestamptz 'epoch' + epoch_millis * interval '1 millisecond';

-- Whoever writes a sale's rows holds this one. Epoch, sequence and commit_id are the applied mark.
create table sale (
  id        text collate "C" primary key,
  epoch     bigint not null,
  sequence  bigint not null,
  commit_id text not null,
  terms     json,
  status    json,
  sealed    boolean not null default false,
  forked    boolean not null default false
);

-- Held and sold are counted from sale_order by its triggers, never copied from the engine.
-- What the engine reported with the last applied commit is kept beside them, for the audit.
create table item (
  sale     text collate "C" not null references sale,
  sku      text collate "C" not null,
  total    bigint not null,
  held     bigint not null default 0,
  sold     bigint not null default 0,
  reported json not null,
  primary key (sale, sku),
  constraint never_oversold check (held >= 0 and sold >= 0 and held + sold <= total)
);

-- One row for each order, lines included, because a rush is written row by row.
create table sale_order (
  id           text collate "C" primary key,
  sale         text collate "C" not null,
  placed       bigint not null,
  version      bigint not null,
  created_at   timestamptz not null,
  expires_at   timestamptz,
  shopper      text collate "C" not null,
  key          text not null,
  skus         text[] not null,
  quantities   bigint[] not null,
  unit_prices  bigint[] not null,
  currency     text not null,
  state        text not null,
  claim        text not null,
  -- The claim at the seal, once the order has changed after it. A sale's figures stop at the seal.
  sealed_claim text,
  payment_id   text,
  given_up     boolean not null,
  address      json,
  unique (sale, placed)
);
create index on sale_order (shopper, created_at);

create view order_line as
select o.id as order_id, o.sale, o.shopper, o.key, line.sku, line.quantity, line.unit_price,
       o.currency, o.state, o.claim, coalesce(o.sealed_claim, o.claim) as counted_as, o.created_at
from sale_order o, unnest(o.skus, o.quantities, o.unit_prices) line (sku, quantity, unit_price);

create function count_units() returns trigger language plpgsql set search_path from current as $$
declare
  change record;
begin
  for change in execute format(
    $sum$
      select sale, sku,
             coalesce(sum(sign * quantity) filter (where counted_as = 'held'), 0) as held,
             coalesce(sum(sign * quantity) filter (where counted_as = 'sold'), 0) as sold
      from (select sale, sign, coalesce(sealed_claim, claim) as counted_as,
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

create trigger count_inserted after insert on sale_order
referencing new table as new_rows execute function count_units();
create trigger count_updated after update on sale_order
referencing old table as old_rows new table as new_rows execute function count_units();
create trigger count_deleted after delete on sale_order
referencing old table as old_rows execute function count_units();

-- The sale is '' for money that no sale has taken in. Sequence is that of its first event.
create table payment (
  id       text collate "C" not null,
  sale     text collate "C" not null,
  number   bigint generated always as identity,
  sequence bigint not null,
  order_id text collate "C" not null,
  amount   bigint not null,
  currency text not null,
  heard    text[] not null,
  owed     text,
  due      boolean not null,
  at       timestamptz not null,
  primary key (id, sale)
);
create index on payment (sale, sequence);
create index on payment (order_id);
create index on payment (number) where due;

create table waiting (
  shopper text collate "C" not null,
  sale    text collate "C" not null,
  ticket  bigint not null,
  place   json not null,
  primary key (shopper, sale)
);
create index on waiting (sale, ticket);

-- The public record of each raffle. It names no shopper, and is kept after settlement.
create table raffle_entry (
  sale    text collate "C" not null,
  entry   bigint not null,
  units   json not null,
  outcome text not null,
  step    bigint not null,
  primary key (sale, entry)
);

-- Whose each entry is. Only that shopper is told.
create table raffle_entrant (
  shopper text collate "C" not null,
  sale    text collate "C" not null,
  entry   bigint not null,
  primary key (shopper, sale)
);

-- What operators, the clock and rebuilds did to a sale. Move, sku and units belong to stock moves.
create table sale_step (
  number   bigint generated always as identity primary key,
  sale     text collate "C" not null references sale,
  epoch    bigint not null,
  sequence bigint not null,
  at       timestamptz not null,
  action   text not null,
  ends_at  timestamptz,
  move     text,
  sku      text,
  units    bigint
);
create index on sale_step (sale, number);

-- Units that inventory-service has yet to credit to their product.
create table stock_return (
  sale  text not null,
  id    text not null,
  sku   text not null,
  units bigint not null check (units > 0),
  primary key (sale, id, sku)
);

-- Each commit that has come from the queue, whatever became of it. It tells a repeat from a fork.
create table taken_commit (
  sale     text collate "C" not null,
  sequence bigint not null,
  id       text collate "C" not null,
  primary key (sale, sequence, id)
);

-- Commits that were not applied: parked ones may yet be, unrecovered ones never. Each has the
-- events after previous, up to sequence. Previous is null for an entry that could not be read.
create table set_aside (
  number   bigint generated always as identity primary key,
  sale     text collate "C" not null references sale,
  fate     text not null check (fate in ('parked', 'unrecovered')),
  epoch    bigint not null,
  previous bigint,
  sequence bigint not null,
  failure  text,
  orders   text[] not null,
  body     bytea not null,
  at       timestamptz not null default now()
);
create index on set_aside (sale, fate, sequence);

-- Accounts, sign-outs, addresses, likes and follows, as the engine holds them. One that is removed
-- leaves only its digest and time (epoch microseconds), so that a late repeat cannot bring it back.
-- Numbers are taken under one lock, and so rise in the order of commits.
create table shopper_record (
  digest  uuid primary key,
  kind    text collate "C" not null,
  number  bigint generated by default as identity,
  shopper text collate "C",
  id      text collate "C",
  value   text,
  at      bigint not null
);
create index on shopper_record (shopper);
create index on shopper_record (kind, id, number);
create index on shopper_record (kind, digest);

-- One row: how many batches have come from the shoppers' outbox. The engine keeps the same count.
create table shopper_outbox (batches bigint not null);
insert into shopper_outbox values (0);

-- News of a sale for those who like one item or follow one brand. Told is the number of the last
-- shopper_record whose shopper has it.
create table bulletin (
  sale    text collate "C" not null,
  kind    text collate "C" not null,
  subject text collate "C" not null,
  due_at  timestamptz not null,
  told    bigint not null default 0,
  primary key (sale, kind, subject)
);

-- Orders that were placed from a waitlist, and are not in their shoppers' feeds yet.
create table untold_turn (order_id text collate "C" primary key);

-- By how much an item's sold count moved in a day, up to the sequence number in tallied_sale.
create table daily_sold (
  sale  text collate "C" not null,
  sku   text collate "C" not null,
  day   date not null,
  name  text not null,
  units bigint not null,
  at    timestamptz not null default now(),
  primary key (sale, sku, day)
);
create index on daily_sold (day);

create table tallied_sale (
  sale     text collate "C" primary key,
  sequence bigint not null
);

create table endpoint (
  id         text collate "C" primary key,
  url        text not null,
  secret     text not null,
  events     text[] not null,
  created_at timestamptz not null
);

-- The webhooks' outbox and log. It holds no personal data: that is read from the order at sending.
create table delivery (
  endpoint text collate "C" not null,
  number   bigint generated always as identity,
  type     text not null,
  subject  text not null,
  sequence bigint not null,
  detail   text not null,
  at       timestamptz not null,
  state    text not null default 'pending' check (state in ('pending', 'delivered', 'failed')),
  failures int not null default 0,
  next_at  timestamptz default now(),
  attempts jsonb not null default '[]',
  primary key (endpoint, number)
);
create index on delivery (endpoint, next_at, number) where next_at is not null;

-- One row. The id names this installation's Kafka topic. The brokers and the topic that were last
-- used stay here until that topic has been drained.
create table installation (
  id            text not null,
  kafka_brokers text,
  kafka_topic   text,
  kafka_used_at timestamptz
);
insert into installation (id) values (left(gen_random_uuid()::text, 8));
