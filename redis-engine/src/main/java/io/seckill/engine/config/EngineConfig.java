package io.seckill.engine.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.seckill.engine.protocol.ArgumentQuoting;
import io.seckill.engine.protocol.ByteStrings;
import java.net.InetAddress;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The current option values. Those that the hot path reads are also cached in fields. */
public final class EngineConfig {
  /** The output buffer limits at which a client is disconnected; 0 disables a limit. */
  public record OutputLimit(long hardBytes, long softBytes, long softSeconds) {}

  private final Map<String, String> values = new HashMap<>();

  public String file = "";
  public String password = "";
  public String keyspaceEvents = "";
  public long maxMemoryBytes;
  public long maxBulkBytes;
  public long maxQueryBufferBytes;
  public long slowLogThresholdMicros;
  public long busyThresholdMillis;
  public long maxStreamNodeEntries;
  public long maxStreamNodeBytes;
  public OutputLimit normalLimit = new OutputLimit(0, 0, 0);
  public OutputLimit subscriberLimit = normalLimit;

  EngineConfig() {
    ConfigOption.getOptionsByName()
        .values()
        .forEach(option -> values.put(option.getName(), option.defaultValue()));
    applyChanges(Map.of());
  }

  /** Returns the value decoded as Latin-1, like all binary strings. */
  public String getString(String name) {
    return requireNonNull(values.get(name), name);
  }

  public Path getPath(String name) {
    try {
      return Path.of(new String(ByteStrings.of(getString(name)), UTF_8));
    } catch (InvalidPathException e) {
      throw new EngineStartupException(
          "%s %s is not a valid path. A non-ASCII path needs a UTF-8 locale, such as LC_ALL=C.UTF-8"
              .formatted(name, ArgumentQuoting.quoteArgument(getString(name))),
          e);
    }
  }

  public long getLong(String name) {
    return Long.parseLong(getString(name));
  }

  public boolean isEnabled(String name) {
    return getString(name).equals("yes");
  }

  /** Applies protected mode: without a password, only loopback addresses may connect. */
  public boolean allowsAddress(InetAddress address) {
    return address.isLoopbackAddress() || !isEnabled("protected-mode") || !password.isEmpty();
  }

  /**
   * Validates and normalizes {@code value} without setting it. See {@link
   * ConfigOption#normalizeValue}.
   */
  public String validateValue(ConfigOption option, String value) {
    return option.normalizeValue(value, getString(option.getName()));
  }

  /** Applies {@code changes}, which must already be validated. */
  public void applyChanges(Map<String, String> changes) {
    values.putAll(changes);
    password = getString("requirepass");
    keyspaceEvents = ConfigOption.expandEvents(getString("notify-keyspace-events"));
    maxMemoryBytes = getLong("maxmemory");
    maxBulkBytes = Math.min(getLong("proto-max-bulk-len"), Integer.MAX_VALUE - 64);
    maxQueryBufferBytes = getLong("client-query-buffer-limit");
    slowLogThresholdMicros = getLong("slowlog-log-slower-than");
    busyThresholdMillis = getLong("busy-reply-threshold");
    maxStreamNodeEntries = getLong("stream-node-max-entries");
    maxStreamNodeBytes = getLong("stream-node-max-bytes");
    normalLimit = parseOutputLimit(1);
    subscriberLimit = parseOutputLimit(9);
  }

  private OutputLimit parseOutputLimit(int offset) {
    String[] tokens = getString("client-output-buffer-limit").split(" ", -1);
    return new OutputLimit(
        Long.parseLong(tokens[offset]),
        Long.parseLong(tokens[offset + 1]),
        Long.parseLong(tokens[offset + 2]));
  }
}
