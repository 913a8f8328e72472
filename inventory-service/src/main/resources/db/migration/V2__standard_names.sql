alter table logged_action rename to audit_log;
alter table stored_picture rename to image;
alter table transfer rename column sale to sale_id;
alter table transfer rename column move to move_id;
alter table stock_return rename column sale to sale_id;
