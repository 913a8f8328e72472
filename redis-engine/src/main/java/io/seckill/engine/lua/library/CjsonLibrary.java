package io.seckill.engine.lua.library;

import static io.seckill.engine.lua.LuaValues.NIL;
import static io.seckill.engine.lua.LuaValues.boxNumber;
import static io.seckill.engine.lua.LuaValues.packValues;
import static io.seckill.engine.lua.library.BuiltinFunction.defineFunction;
import static java.util.Objects.requireNonNull;

import io.seckill.engine.lua.LuaException;
import io.seckill.engine.lua.LuaTable;
import io.seckill.engine.lua.LuaValues;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.DoubleFormatter;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;

/** The {@code cjson} table: its settings, and its encoder. */
final class CjsonLibrary {

  private static final String ESCAPED_CHARS = "\"\\/\b\f\n\r\t";
  private static final String ESCAPE_LETTERS = "\"\\/bfnrt";

  private final Map<String, Object> settings =
      new HashMap<>(
          Map.of(
              "encode_max_depth",
              boxNumber(1000),
              "decode_max_depth",
              boxNumber(1000),
              "encode_number_precision",
              boxNumber(14),
              "encode_keep_buffer",
              true,
              "encode_invalid_numbers",
              false,
              "decode_invalid_numbers",
              true));

  private boolean convertSparse;
  private int sparseRatio = 2;
  private int sparseSafe = 10;

  private CjsonLibrary() {}

  static LuaTable createTable() {
    CjsonLibrary library = new CjsonLibrary();
    LuaTable table = new LuaTable();
    table.put("null", LuaValues.NULL);
    defineFunction(table, "encode", library::handleEncode);
    defineFunction(table, "decode", library::handleDecode);
    defineFunction(table, "encode_sparse_array", library::handleEncodeSparseArray);
    defineFunction(table, "new", args -> createTable());
    library.settings.keySet().forEach(name -> defineFunction(table, name, library::handleSetting));
    return table.makeReadOnly();
  }

  /** Returns the character for the escape sequence that ends in {@code character}, or -1. */
  static int decodeEscape(int character) {
    int index = ESCAPE_LETTERS.indexOf(character);
    return index < 0 ? -1 : ESCAPED_CHARS.charAt(index);
  }

  private Object getSetting(String name) {
    return requireNonNull(settings.get(name));
  }

  private int getIntSetting(String name) {
    return LuaTable.toArrayIndex(getSetting(name));
  }

  private Object handleSetting(LuaArguments args) {
    String name = args.functionName;
    if (args.get(1) == NIL) {
      return getSetting(name);
    }
    if (getSetting(name) instanceof Double) {
      int max = name.endsWith("precision") ? 14 : Integer.MAX_VALUE;
      args.requireCondition(
          args.getInt(1) >= 1 && args.getInt(1) <= max, 1, "expected integer between 1 and " + max);
      settings.put(name, boxNumber(args.getInt(1)));
    } else {
      String option = LuaValues.toLuaString(args.get(1));
      args.requireCondition(
          option.matches("true|false|on|off|null"), 1, "invalid option '" + option + "'");
      settings.put(name, option.equals("null") ? args.get(1) : option.matches("true|on"));
    }
    return getSetting(name);
  }

  private Object handleEncodeSparseArray(LuaArguments args) {
    convertSparse =
        args.get(1) == NIL ? convertSparse : LuaValues.toLuaString(args.get(1)).matches("true|on");
    sparseRatio = args.getInt(2, sparseRatio);
    sparseSafe = args.getInt(3, sparseSafe);
    return packValues(convertSparse, boxNumber(sparseRatio), boxNumber(sparseSafe));
  }

  private Object handleDecode(LuaArguments args) {
    args.requireCondition(args.getArgCount() == 1, 1, "expected 1 argument");
    return new CjsonDecoder(
            args.getString(1),
            getIntSetting("decode_max_depth"),
            LuaValues.isTrue(getSetting("decode_invalid_numbers")))
        .parseDocument();
  }

  private Object handleEncode(LuaArguments args) {
    args.requireCondition(args.getArgCount() == 1, 1, "expected 1 argument");
    StringBuilder out = new StringBuilder();
    writeValue(out, args.get(1), 1);
    return out.toString();
  }

  private static LuaException createEncodingError(Object value, String reason) {
    return LuaException.withLocation(
        "Cannot serialise " + LuaValues.getTypeName(value) + ": " + reason);
  }

  private void writeValue(StringBuilder out, Object value, int depth) {
    ByteStrings.checkAllocationSize(out.length());
    switch (value) {
      case String text -> writeString(out, text);
      case Double number -> out.append(formatNumber(number));
      case Boolean booleanValue -> out.append(booleanValue);
      case LuaTable table -> writeTable(out, table, depth);
      default -> {
        if (value != NIL && value != LuaValues.NULL) {
          throw createEncodingError(value, "type not supported");
        }
        out.append("null");
      }
    }
  }

  private String formatNumber(double value) {
    Object invalidNumberMode = getSetting("encode_invalid_numbers");
    if (Double.isFinite(value) || invalidNumberMode.equals(true)) {
      return DoubleFormatter.formatGeneral(value, getIntSetting("encode_number_precision"), false);
    }
    if (invalidNumberMode.equals(false)) {
      throw createEncodingError(value, "must not be NaN or Inf");
    }
    return "null";
  }

  private static void writeString(StringBuilder out, String text) {
    out.append('"');
    for (int i = 0; i < text.length(); i++) {
      char nextChar = text.charAt(i);
      int escapeIndex = ESCAPED_CHARS.indexOf(nextChar);
      if (escapeIndex >= 0) {
        out.append('\\').append(ESCAPE_LETTERS.charAt(escapeIndex));
      } else if (nextChar < ' ' || nextChar == 127) {
        out.append("\\u").append(HexFormat.of().toHexDigits(nextChar));
      } else {
        out.append(nextChar);
      }
    }
    out.append('"');
  }

  private void writeTable(StringBuilder out, LuaTable table, int depth) {
    if (depth > getIntSetting("encode_max_depth")) {
      throw LuaException.withLocation("Cannot serialise, excessive nesting (" + depth + ")");
    }
    Object[] keys = table.getKeys().toArray();
    int length = getArrayLength(table, keys);
    out.append(length > 0 ? '[' : '{');
    for (int i = 0; i < (length > 0 ? length : keys.length); i++) {
      out.append(i == 0 ? "" : ",");
      if (length == 0) {
        if (!LuaValues.isStringOrNumber(keys[i])) {
          throw createEncodingError(keys[i], "table key must be a number or string");
        }
        writeString(out, LuaValues.toLuaString(keys[i]));
        out.append(':');
      }
      writeValue(out, length > 0 ? table.get(i + 1) : table.get(keys[i]), depth + 1);
    }
    out.append(length > 0 ? ']' : '}');
  }

  /** Returns 0 if {@code table} must be encoded as an object. */
  private int getArrayLength(LuaTable table, Object[] keys) {
    int maxIndex = 0;
    for (Object key : keys) {
      if (LuaTable.toArrayIndex(key) < 1) {
        return 0;
      }
      maxIndex = Math.max(maxIndex, LuaTable.toArrayIndex(key));
    }
    boolean sparse =
        sparseRatio > 0 && maxIndex > (long) keys.length * sparseRatio && maxIndex > sparseSafe;
    if (sparse && !convertSparse) {
      throw createEncodingError(table, "excessively sparse array");
    }
    return sparse ? 0 : maxIndex;
  }
}
