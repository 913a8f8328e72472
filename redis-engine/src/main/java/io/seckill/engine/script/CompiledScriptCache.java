package io.seckill.engine.script;

import io.seckill.engine.lua.LuaFunction;
import io.seckill.engine.protocol.RedisCommandException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compiled scripts by SHA-1, in bounded memory. {@code SCRIPT LOAD} pins a script until a flush.
 * Scripts from {@code EVAL}, whose callers have the source, are evicted in LRU order.
 */
final class CompiledScriptCache {
  record Script(LuaFunction function, @Nullable Set<ScriptFlag> flags, int sourceBytes) {
    /** Estimates the size of the syntax tree. */
    long estimateBytes() {
      return 512 + 16L * sourceBytes;
    }
  }

  private static final int MAX_EVICTABLE_SCRIPTS = 500;
  private static final long MAX_BYTES_PER_MAP = Runtime.getRuntime().maxMemory() / 16;

  private final Map<String, Script> pinnedScripts = new HashMap<>();
  private final LinkedHashMap<String, Script> evictableScripts =
      new LinkedHashMap<>(16, 0.75f, true);
  private long pinnedBytes;
  private long evictableBytes;

  @Nullable Script findScript(String sha) {
    Script script = pinnedScripts.get(sha);
    return script != null ? script : evictableScripts.get(sha);
  }

  void putPinnedScript(String sha, Script script) {
    if (pinnedScripts.containsKey(sha)) {
      return;
    }
    if (pinnedBytes + script.estimateBytes() > MAX_BYTES_PER_MAP) {
      throw new RedisCommandException(
          "OOM the script cache is full: run SCRIPT FLUSH, or raise -Xmx");
    }
    pinnedScripts.put(sha, script);
    pinnedBytes += script.estimateBytes();
    if (evictableScripts.remove(sha) != null) {
      evictableBytes -= script.estimateBytes();
    }
  }

  /** {@code sha} must not be cached yet. */
  void putEvictableScript(String sha, Script script) {
    evictableBytes += script.estimateBytes();
    while (!evictableScripts.isEmpty()
        && (evictableScripts.size() >= MAX_EVICTABLE_SCRIPTS
            || evictableBytes > MAX_BYTES_PER_MAP)) {
      evictableBytes -= evictableScripts.sequencedValues().removeFirst().estimateBytes();
    }
    evictableScripts.put(sha, script);
  }

  int size() {
    return pinnedScripts.size() + evictableScripts.size();
  }

  void clear() {
    pinnedScripts.clear();
    evictableScripts.clear();
    pinnedBytes = 0;
    evictableBytes = 0;
  }
}
