-- At least one row for each table of schema version 1.
insert into sale values ('drop', 1, 12, 'c1', '{"id":"drop"}', '{"stage":"started"}', false, false);
insert into item (sale, sku, total, reported) values ('drop', 'SHOE', 3, '{"total":3}');
insert into sale_order values
  ('ord_drop_1_3', 'drop', 3, 3, instant(1762858800000), instant(1762859400000), 'ann', 'key-1',
   '{SHOE}', '{2}', '{9900}', 'EUR', 'held', 'held', null, null, false, '{"name":"Zoë"}'),
  ('ord_drop_1_4', 'drop', 4, 5, instant(1762858800000), null, 'bob', 'key-2',
   '{SHOE}', '{1}', '{9900}', 'EUR', 'refund-due', 'none', 'sold', 'pay_1', true, null);
insert into payment (id, sale, sequence, order_id, amount, currency, heard, owed, due, at)
  values ('pay_1', 'drop', 6, 'ord_drop_1_4', 9900, 'EUR', '{succeeded}', 'order-cancelled', true, now());
insert into waiting values ('cid', 'drop', 7, '{"ticket":7,"key":"","basket":{"units":{"SHOE":1}}}');
insert into raffle_entry values ('drop', 7, '{"SHOE":1}', 'waiting', 8);
insert into raffle_entrant values ('cid', 'drop', 7);
insert into sale_step (sale, epoch, sequence, at, action, move, sku, units)
  values ('drop', 1, 9, now(), 'stock-moved', 'withdraw:1', 'SHOE', -1);
insert into stock_return values ('drop', 'withdraw:1', 'SHOE', 1);
insert into taken_commit values ('drop', 12, '1:12:c1');
insert into set_aside (sale, fate, epoch, previous, sequence, failure, orders, body)
  values ('drop', 'parked', 1, 13, 14, null, '{ord_drop_1_14}', 'body');
insert into shopper_record (digest, kind, shopper, id, value, at)
  values ('1357fef9-dc28-3e91-bc75-c101dcae0780', 'like', 'ann', 'SHOE', 'SHOE', 1762858800000000);
update shopper_outbox set batches = 5;
insert into bulletin values ('drop', 'like', 'SHOE', now(), 1);
insert into untold_turn values ('ord_drop_1_3');
insert into daily_sold (sale, sku, day, name, units) values ('drop', 'SHOE', '2025-11-11', 'Shoe', 1);
insert into tallied_sale values ('drop', 12);
insert into endpoint values ('wh_0a1b', 'https://shop.example/hook', 'whsec_AAAA', '{order.held}', now());
insert into delivery (endpoint, type, subject, sequence, detail, at, failures)
  values ('wh_0a1b', 'order.held', 'ord_drop_1_3', 3, '', now(), 2);
update installation set kafka_brokers = 'broker:9092', kafka_topic = 'commits', kafka_used_at = now();
