package io.seckill.engine.lua;

import static io.seckill.engine.lua.LuaValues.NIL;
import static io.seckill.engine.lua.LuaValues.NO_VALUES;
import static io.seckill.engine.lua.LuaValues.boxNumber;
import static io.seckill.engine.lua.LuaValues.packValues;

import io.seckill.engine.protocol.ByteStrings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Lua table: an array part for the keys from 1, and a hash part in insertion order. */
public final class LuaTable {
  /** A removed entry remains as a nil tombstone, so that a traversal can continue from it. */
  private static final class Entry {
    final Object key;
    Object value = NIL;
    @Nullable Entry next;

    Entry(Object key) {
      this.key = key;
    }
  }

  private static final Map<Object, Entry> NO_ENTRIES = new HashMap<>();

  public @Nullable LuaTable metatable;

  private Object[] array;

  /** The value at this index is never nil; values at lower indexes may be. */
  private int length;

  private Map<Object, Entry> entries = NO_ENTRIES;
  private @Nullable Entry firstEntry;
  private @Nullable Entry lastEntry;
  private int tombstoneCount;
  private boolean readOnly;

  public LuaTable() {
    this(NO_VALUES);
  }

  /** Takes ownership of {@code values}. */
  public LuaTable(Object[] values) {
    array = values;
    length = values.length;
    trimTrailingNils();
  }

  /** Sets the keys from 1. Unlike single assignments, this preserves a length that spans a nil. */
  void setArrayPart(Object[] values) {
    for (int i = 0; i < values.length; i++) {
      put(i + 1, "");
    }
    System.arraycopy(values, 0, array, 0, values.length);
    trimTrailingNils();
  }

  /** Prevents modification by scripts. */
  public LuaTable makeReadOnly() {
    readOnly = true;
    return this;
  }

  /** Must precede each modification that a script requests. */
  public LuaTable requireWritable() {
    if (readOnly) {
      throw LuaException.of("Attempt to modify a readonly table");
    }
    return this;
  }

  public boolean isReadOnly() {
    return readOnly;
  }

  public int getLength() {
    return length;
  }

  public Object get(int index) {
    return index > 0 && index <= length ? array[index - 1] : getFromHashPart((double) index);
  }

  public Object get(Object key) {
    int index = toArrayIndex(key);
    return index > 0 && index <= length ? array[index - 1] : getFromHashPart(normalizeKey(key));
  }

  private Object getFromHashPart(Object key) {
    Entry entry = entries.get(key);
    return entry == null ? NIL : entry.value;
  }

  /** Returns {@code key} as an int, or 0 if it is not an integer. */
  public static int toArrayIndex(Object key) {
    return key instanceof Double number && number.intValue() == number ? number.intValue() : 0;
  }

  /** Negative zero and zero are the same key. */
  private static Object normalizeKey(Object key) {
    return key instanceof Double number && number == 0 ? boxNumber(0) : key;
  }

  public void put(int index, Object value) {
    if (index > 0 && index <= length) {
      array[index - 1] = value;
      trimTrailingNils();
    } else if (index == length + 1 && value != NIL) {
      appendValue(value);
    } else {
      putInHashPart((double) index, value);
    }
  }

  public void put(Object key, Object value) {
    int index = toArrayIndex(key);
    if (index != 0) {
      put(index, value);
    } else if (key == NIL || (key instanceof Double number && number.isNaN())) {
      throw LuaException.withLocation("table index is " + (key == NIL ? "nil" : "NaN"));
    } else {
      putInHashPart(normalizeKey(key), value);
    }
  }

  /** Also migrates the consecutive integer keys that follow from the hash part. */
  private void appendValue(Object value) {
    Object next = value;

    while (next != NIL) {
      if (length == array.length) {
        array = Arrays.copyOf(array, ByteStrings.checkAllocationSize(8L * Math.max(2, length)) / 4);
      }
      array[length++] = next;
      next = entries.isEmpty() ? NIL : removeEntry(length + 1.0);
    }
  }

  /** Leaves no tombstone, which would redirect a traversal of the array part to the hash part. */
  private Object removeEntry(Object key) {
    Object value = putInHashPart(key, NIL);
    tombstoneCount -= entries.remove(key) == null ? 0 : 1;
    return value;
  }

  private void trimTrailingNils() {
    while (length > 0 && array[length - 1] == NIL) {
      length--;
    }
  }

  /** Returns the old value. */
  private Object putInHashPart(Object key, Object value) {
    Entry entry = entries.get(key);
    if (entry == null) {
      if (value == NIL) {
        return NIL;
      }
      if (entries.isEmpty() || tombstoneCount > entries.size() / 2) {
        purgeTombstones();
      }
      entry = linkEntry(new Entry(key));
      tombstoneCount++;
    }
    Object previousValue = entry.value;
    entry.value = value;
    tombstoneCount += (value == NIL ? 1 : 0) - (previousValue == NIL ? 1 : 0);
    return previousValue;
  }

  private Entry linkEntry(Entry entry) {
    if (lastEntry == null) {
      firstEntry = entry;
    } else {
      lastEntry.next = entry;
    }
    lastEntry = entry;
    entries.put(entry.key, entry);
    return entry;
  }

  private void purgeTombstones() {
    Entry entry = firstEntry;
    entries = new HashMap<>(4);
    firstEntry = null;
    lastEntry = null;
    tombstoneCount = 0;
    while (entry != null) {
      Entry next = entry.next;
      entry.next = null;
      if (entry.value != NIL) {
        linkEntry(entry);
      }
      entry = next;
    }
  }

  /** Lua's {@code next}: returns the key and value that follow {@code key}, or nil. */
  public Object getNextPair(Object key) {
    int index = toArrayIndex(key);
    Entry entry =
        key == NIL || (index > 0 && index <= length) ? null : entries.get(normalizeKey(key));
    if (entry != null) {
      return getFirstLivePair(entry.next);
    }
    // The array part may have shrunk during a traversal that clears it.
    if (key != NIL && (index <= 0 || index > array.length)) {
      throw LuaException.of("invalid key to 'next'");
    }
    for (; index < length; index++) {
      if (array[index] != NIL) {
        return packValues(index + 1.0, array[index]);
      }
    }
    return getFirstLivePair(firstEntry);
  }

  private static Object getFirstLivePair(@Nullable Entry startEntry) {
    Entry entry = startEntry;
    while (entry != null && entry.value == NIL) {
      entry = entry.next;
    }
    return entry == null ? NIL : packValues(entry.key, entry.value);
  }

  public List<Object> getKeys() {
    List<Object> keys = new ArrayList<>();
    for (Object nextPair = getNextPair(NIL);
        nextPair instanceof Object[] pair;
        nextPair = getNextPair(pair[0])) {
      keys.add(pair[0]);
    }
    return keys;
  }
}
