package io.seckill.engine.server;

import static java.util.Objects.requireNonNull;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.RedisCommand.Flag;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.ReplyBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code CLIENT TRACKING}: sends invalidation messages for keys that clients may have cached. */
final class ClientTracking {
  private static final String INVALIDATION_CHANNEL = "__redis__:invalidate";

  /** The tracking options of one client. */
  static final class Settings {
    final Set<String> flags = new TreeSet<>();
    final Set<String> prefixes = new LinkedHashSet<>();
    long redirectClientId;

    /** Whether {@code CLIENT CACHING} inverted the default for the next command or transaction. */
    boolean cachingOverride;
  }

  private final EngineServer server;
  private final Set<ClientSession> clients = new LinkedHashSet<>();

  /** The ids of the clients that read each key, oldest key first. */
  private final LinkedHashMap<String, Set<Long>> readerIdsByKey = new LinkedHashMap<>();

  ClientTracking(EngineServer server) {
    this.server = server;
  }

  void registerCommands(CommandTable table) {
    table.addCommand("client|tracking", -3, this::handleTracking).withFlags(Flag.NOSCRIPT);
    table.addCommand("client|caching", 3, ClientTracking::handleCaching).withFlags(Flag.NOSCRIPT);
    table.addCommand("client|trackinginfo", 2, this::handleTrackingInfo).withFlags(Flag.NOSCRIPT);
    table.addCommand("client|getredir", 2, ClientTracking::handleGetRedir).withFlags(Flag.NOSCRIPT);
  }

  private static void handleGetRedir(CommandCall call) {
    Settings settings = ClientSession.from(call).tracking;
    call.out.writeInteger(settings == null ? -1 : settings.redirectClientId);
  }

  private void handleTracking(CommandCall call) {
    ClientSession client = ClientSession.from(call);
    Settings requestedSettings = new Settings();
    for (int i = 3; i < call.getArgCount(); i++) {
      switch (call.getLowerCase(i)) {
        case "bcast", "optin", "optout", "noloop" ->
            requestedSettings.flags.add(call.getLowerCase(i));
        case "prefix" -> requestedSettings.prefixes.add(call.getString(call.requireArg(++i)));
        case "redirect" -> {
          call.requireCondition(
              requestedSettings.redirectClientId == 0,
              "A client can only redirect to a single other client");
          requestedSettings.redirectClientId = call.parseLong(++i);
          call.requireCondition(
              server.clients.containsKey(requestedSettings.redirectClientId),
              "The client ID you want redirect to does not exist");
        }
        default -> throw RedisCommandException.createSyntaxError();
      }
    }
    if (call.parseChoice(2, "on", "off")) {
      validateSettings(call, requestedSettings, client.tracking);
      client.tracking = requestedSettings;
      clients.add(client);
    } else {
      stopTracking(client);
    }
    call.out.writeOk();
  }

  private static void validateSettings(
      CommandCall call, Settings requestedSettings, @Nullable Settings existingSettings) {
    boolean broadcast = requestedSettings.flags.contains("bcast");
    String messageSuffix =
        " before disabling tracking for this client, and then re-enabling it with a different mode.";
    call.requireCondition(
        broadcast || requestedSettings.prefixes.isEmpty(),
        "PREFIX option requires BCAST mode to be enabled");
    call.requireCondition(
        existingSettings == null || existingSettings.flags.contains("bcast") == broadcast,
        "You can't switch BCAST mode on/off" + messageSuffix);
    call.requireCondition(
        !broadcast || Collections.disjoint(requestedSettings.flags, List.of("optin", "optout")),
        "OPTIN and OPTOUT are not compatible with BCAST");
    call.requireCondition(
        !requestedSettings.flags.containsAll(List.of("optin", "optout")),
        "You can't specify both OPTIN mode and OPTOUT mode");
    if (existingSettings != null) {
      call.requireCondition(
          !(existingSettings.flags.contains("optin") && requestedSettings.flags.contains("optout"))
              && !(existingSettings.flags.contains("optout")
                  && requestedSettings.flags.contains("optin")),
          "You can't switch OPTIN/OPTOUT mode" + messageSuffix);
      requestedSettings.prefixes.addAll(existingSettings.prefixes);
    }
    String previousPrefix = null;
    for (String prefix : new TreeSet<>(requestedSettings.prefixes)) {
      call.requireCondition(
          previousPrefix == null || !prefix.startsWith(previousPrefix),
          "Prefix '"
              + prefix
              + "' overlaps with "
              + (existingSettings != null
                      && !Collections.disjoint(
                          existingSettings.prefixes, Arrays.asList(prefix, previousPrefix))
                  ? "an existing"
                  : "another provided")
              + " prefix '"
              + previousPrefix
              + "'. Prefixes for a single client must not overlap.");
      previousPrefix = prefix;
    }
    if (broadcast && requestedSettings.prefixes.isEmpty()) {
      requestedSettings.prefixes.add("");
    }
  }

  private static void handleCaching(CommandCall call) {
    Settings settings = ClientSession.from(call).tracking;
    if (settings == null) {
      throw RedisCommandException.of(
          "CLIENT CACHING can be called only when the client is in tracking mode with OPTIN or OPTOUT mode enabled");
    }
    boolean cachingEnabled = call.parseChoice(2, "yes", "no");
    call.requireCondition(
        settings.flags.contains(cachingEnabled ? "optin" : "optout"),
        "CLIENT CACHING %s is only valid when tracking is enabled in %s mode."
            .formatted(cachingEnabled ? "YES" : "NO", cachingEnabled ? "OPTIN" : "OPTOUT"));
    settings.cachingOverride = true;
    call.out.writeOk();
  }

  private void handleTrackingInfo(CommandCall call) {
    Settings settings = ClientSession.from(call).tracking;
    List<String> flags = new ArrayList<>(List.of(settings == null ? "off" : "on"));
    if (settings != null) {
      flags.addAll(settings.flags);
      if (settings.cachingOverride) {
        flags.add(settings.flags.contains("optin") ? "caching-yes" : "caching-no");
      }
      if (settings.redirectClientId != 0
          && !server.clients.containsKey(settings.redirectClientId)) {
        flags.add("broken_redirect");
      }
    }
    call.out.writeMapHeader(3);
    call.out.writeMapKey("flags").writeSetHeader(flags.size());
    flags.forEach(call.out::writeBulk);
    call.out
        .writeMapKey("redirect")
        .writeInteger(settings == null ? -1 : settings.redirectClientId);
    call.out
        .writeMapKey("prefixes")
        .writeStringArray(settings == null ? List.of() : settings.prefixes);
  }

  void stopTracking(ClientSession client) {
    client.tracking = null;
    if (clients.remove(client) && clients.isEmpty()) {
      readerIdsByKey.clear();
    }
  }

  /** Called after each command of a tracking client, including the commands of its scripts. */
  void trackReadKeys(CommandCall call, ClientSession client, Settings settings) {
    boolean mayBeCached =
        !settings.flags.contains("bcast")
            && settings.flags.contains("optin") == settings.cachingOverride;
    if (mayBeCached
        && call.command.hasFlag(Flag.READONLY)
        && !call.command.hasFlag(Flag.NOSCRIPT)) {
      call.command
          .extractKeys(call.args)
          .forEach(
              key ->
                  readerIdsByKey
                      .computeIfAbsent(ByteStrings.toLatin1(key), ignoredKey -> new HashSet<>())
                      .add(client.id));
      long maxKeys = server.config.getLong("tracking-table-max-keys");
      while (maxKeys > 0 && readerIdsByKey.size() > maxKeys) {
        invalidateKey(ByteStrings.of(readerIdsByKey.firstEntry().getKey()));
      }
    }
    if (call.session.mayBlock() && client.transaction == null && !call.isArg(0, "client")) {
      settings.cachingOverride = false;
    }
  }

  void invalidateKey(byte[] bytes) {
    if (clients.isEmpty()) {
      return;
    }
    String key = ByteStrings.toLatin1(bytes);
    Set<Long> readerIds = Objects.requireNonNullElse(readerIdsByKey.remove(key), Set.of());
    for (ClientSession client : clients) {
      Settings settings = requireNonNull(client.tracking);
      boolean selfModified =
          settings.flags.contains("noloop") && client.equals(server.dispatcher.currentClient);
      if (!selfModified
          && (readerIds.contains(client.id)
              || settings.prefixes.stream().anyMatch(key::startsWith))) {
        sendInvalidation(client, out -> out.writeStringArray(List.of(key)));
      }
    }
  }

  /** Called when a database is swapped or flushed. */
  void invalidateAllKeys() {
    readerIdsByKey.clear();
    clients.forEach(client -> sendInvalidation(client, ReplyBuffer::writeNull));
  }

  private void sendInvalidation(ClientSession client, Consumer<ReplyBuffer> keysWriter) {
    long redirectClientId = requireNonNull(client.tracking).redirectClientId;
    ClientSession target = redirectClientId == 0 ? client : server.clients.get(redirectClientId);
    if (target == null) {
      if (client.out.isResp3()) {
        sendPushMessage(
            client, List.of("tracking-redir-broken"), out -> out.writeInteger(redirectClientId));
      }
    } else if (target.out.isResp3()) {
      sendPushMessage(target, List.of("invalidate"), keysWriter);
    } else if (redirectClientId != 0 && target.isSubscriber()) {
      sendPushMessage(target, List.of("message", INVALIDATION_CHANNEL), keysWriter);
    }
  }

  private void sendPushMessage(
      ClientSession target, List<String> elements, Consumer<ReplyBuffer> lastElementWriter) {
    server.sendPushMessage(
        target,
        out -> {
          out.writePushHeader(elements.size() + 1);
          elements.forEach(out::writeBulk);
          lastElementWriter.accept(out);
        });
  }
}
