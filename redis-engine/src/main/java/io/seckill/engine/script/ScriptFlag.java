package io.seckill.engine.script;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A flag that a script or function declares. */
enum ScriptFlag {
  NO_WRITES,
  ALLOW_OOM,
  ALLOW_STALE,
  NO_CLUSTER,
  ALLOW_CROSS_SLOT_KEYS;

  String getLabel() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  static Optional<ScriptFlag> of(String label) {
    return Stream.of(values()).filter(flag -> flag.getLabel().equals(label)).findAny();
  }
}
