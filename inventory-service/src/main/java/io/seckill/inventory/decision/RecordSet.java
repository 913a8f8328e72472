package io.seckill.inventory.decision;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A subset of a sale's records. A key with an empty value is known to have no record. */
public final class RecordSet {
  private final Map<RecordType<?>, Map<String, Optional<Object>>> recordsByType =
      new LinkedHashMap<>();

  public void put(RecordType<?> recordType, String key, @Nullable Object value) {
    recordsByType
        .computeIfAbsent(recordType, unused -> new LinkedHashMap<>())
        .put(key, Optional.ofNullable(value));
  }

  public boolean containsKey(RecordType<?> recordType, String key) {
    return getRecords(recordType).containsKey(key);
  }

  /** Throws if {@code key} was not read, since treating it as absent could oversell. */
  public <V> @Nullable V get(RecordType<V> recordType, String key) {
    return recordType
        .valueClass()
        .cast(requireNonNull(getRecords(recordType).get(key), key).orElse(null));
  }

  public Set<RecordType<?>> getRecordTypes() {
    return recordsByType.keySet();
  }

  public Set<String> getKeys(RecordType<?> recordType) {
    return getRecords(recordType).keySet();
  }

  private Map<String, Optional<Object>> getRecords(RecordType<?> recordType) {
    return recordsByType.getOrDefault(recordType, Map.of());
  }
}
