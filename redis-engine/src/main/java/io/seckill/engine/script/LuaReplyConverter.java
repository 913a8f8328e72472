package io.seckill.engine.script;

import static io.seckill.engine.lua.LuaValues.NIL;
import static io.seckill.engine.lua.LuaValues.boxNumber;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.lua.LuaTable;
import io.seckill.engine.lua.LuaValues;
import io.seckill.engine.protocol.RedisNumbers;
import io.seckill.engine.protocol.ReplyBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Converts between replies and Lua values by Redis's rules. */
final class LuaReplyConverter {
  private static final int MAX_DEPTH = 1000;

  private final byte[] bytes;
  private int offset;

  private LuaReplyConverter(byte[] bytes) {
    this.bytes = bytes;
  }

  static Object toLua(ReplyBuffer reply) {
    return new LuaReplyConverter(reply.getBytes()).readReply();
  }

  static LuaTable createStatusTable(Object text) {
    return createTaggedTable("ok", text);
  }

  /** Creates an error table whose message starts with an error code. */
  static LuaTable createErrorTable(String text) {
    return createTaggedTable(
        "err", (text.contains(" ") ? text : "ERR " + text).replaceAll("[\r\n]+$", ""));
  }

  private static LuaTable createTaggedTable(String tag, Object value) {
    LuaTable table = new LuaTable();
    table.put(tag, value);
    return table;
  }

  private Object readReply() {
    byte typeByte = bytes[offset++];
    int from = offset;
    while (bytes[offset] != '\r') {
      offset++;
    }
    int length = offset - from;
    long number = RedisNumbers.parseLongOrDefault(bytes, from, offset, 0);
    offset += 2;
    return switch (typeByte) {
      case ':' -> boxNumber((double) number);
      case '$' -> number < 0 ? false : readBulk((int) number);
      case '+' -> createStatusTable(decodeText(from, length));
      case '-' -> createTaggedTable("err", decodeText(from, length));
      case '*' -> number < 0 ? false : readArray((int) number);
      case '%' -> createTaggedTable("map", readEntries((int) number, true));
      case '~' -> createTaggedTable("set", readEntries((int) number, false));
      case ',' -> createTaggedTable("double", LuaValues.toNumber(decodeText(from, length)));
      case '=' -> createVerbatimTable(readBulk((int) number));
      default -> NIL;
    };
  }

  private String decodeText(int from, int length) {
    return new String(bytes, from, length, ISO_8859_1);
  }

  private String readBulk(int length) {
    offset += length + 2;
    return decodeText(offset - length - 2, length);
  }

  private LuaTable readArray(int length) {
    Object[] items = new Object[length];
    for (int i = 0; i < length; i++) {
      items[i] = readReply();
    }
    return new LuaTable(items);
  }

  private LuaTable readEntries(int count, boolean withValues) {
    LuaTable table = new LuaTable();
    for (int i = 0; i < count; i++) {
      table.put(readReply(), withValues ? readReply() : true);
    }
    return table;
  }

  private static LuaTable createVerbatimTable(String text) {
    LuaTable parts = createTaggedTable("format", text.substring(0, 3));
    parts.put("string", text.substring(4));
    return createTaggedTable("verbatim_string", parts);
  }

  /** Writes a script's result. Booleans differ if {@code scriptResp3} is set. */
  static void writeReply(
      ScriptHost host, CommandCall call, Object value, boolean scriptResp3, int depth) {
    ReplyBuffer out = call.out;
    switch (value) {
      case String text -> out.writeBulk(text);
      case Double number -> out.writeInteger(number.longValue());
      case Boolean booleanValue when scriptResp3 && out.isResp3() ->
          out.writeLine('#', booleanValue ? "t" : "f");
      case Boolean booleanValue when scriptResp3 || booleanValue -> out.writeFlag(booleanValue);
      case LuaTable table when depth == MAX_DEPTH -> out.writeError("ERR reached lua stack limit");
      case LuaTable table -> {
        if (!writeScalar(host, call, table)) {
          writeAggregate(host, call, table, scriptResp3, depth + 1);
        }
      }
      default -> out.writeNull();
    }
  }

  private static boolean writeScalar(ScriptHost host, CommandCall call, LuaTable table) {
    if (table.get("err") instanceof String error) {
      call.command.failedCount++;
      host.writeError(call.out, error);
    } else if (table.get("ok") instanceof String status) {
      call.out.writeSimpleString(status);
    } else if (table.get("double") instanceof Double number) {
      call.out.writeDouble(number);
    } else if (table.get("big_number") instanceof String digits) {
      if (call.out.isResp3()) {
        call.out.writeLine('(', digits);
      } else {
        call.out.writeBulk(digits.replaceAll("[\r\n]", " "));
      }
    } else if (table.get("verbatim_string") instanceof LuaTable verbatim
        && verbatim.get("format") instanceof String format
        && verbatim.get("string") instanceof String text) {
      call.out.writeVerbatimString((format + "   ").substring(0, 3), text);
    } else {
      return false;
    }
    return true;
  }

  private static void writeAggregate(
      ScriptHost host, CommandCall call, LuaTable table, boolean scriptResp3, int depth) {
    List<Object> items = new ArrayList<>();
    if (table.get("map") instanceof LuaTable map) {
      map.getKeys().forEach(key -> Collections.addAll(items, key, map.get(key)));
      call.out.writeMapHeader(items.size() / 2);
    } else if (table.get("set") instanceof LuaTable set) {
      items.addAll(set.getKeys());
      call.out.writeSetHeader(items.size());
    } else {
      for (int i = 1; table.get(i) != NIL; i++) {
        items.add(table.get(i));
      }
      call.out.writeArrayHeader(items.size());
    }
    // Only the overflow terminates the output of a table that contains itself twice.
    for (int i = 0; i < items.size() && !call.out.hasOverflowed(); i++) {
      writeReply(host, call, items.get(i), scriptResp3, depth);
    }
  }
}
