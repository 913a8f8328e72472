package io.seckill.engine.lua;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A table constructor with keyed fields, which are evaluated in source order. */
record TableConstructor(
    List<LuaExpression> leadingItems,
    ExpressionList trailingItems,
    List<TableConstructor.KeyedField> keyedFields)
    implements LuaExpression {
  record KeyedField(int itemsBefore, LuaExpression key, LuaExpression value, int line) {}

  static LuaExpression of(List<LuaExpression> items, List<KeyedField> keyedFields) {
    int leadingItemCount = keyedFields.isEmpty() ? 0 : keyedFields.getLast().itemsBefore;
    ExpressionList trailingItems =
        new ExpressionList(items.subList(leadingItemCount, items.size()));
    return keyedFields.isEmpty()
        ? frame -> new LuaTable(trailingItems.evaluate(frame))
        : new TableConstructor(items.subList(0, leadingItemCount), trailingItems, keyedFields);
  }

  @Override
  public Object evaluate(CallFrame frame) {
    LuaTable table = new LuaTable();
    List<Object> items = new ArrayList<>();
    for (KeyedField field : keyedFields) {
      while (items.size() < field.itemsBefore) {
        items.add(leadingItems.get(items.size()).evaluate(frame));
      }
      Object key = field.key.evaluate(frame);
      Object value = field.value.evaluate(frame);
      frame.line = field.line;
      table.put(key, value);
    }
    Collections.addAll(items, trailingItems.evaluate(frame));
    table.setArrayPart(items.toArray());
    return table;
  }
}
