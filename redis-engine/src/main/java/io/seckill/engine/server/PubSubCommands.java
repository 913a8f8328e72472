package io.seckill.engine.server;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.RedisCommand.Flag;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.GlobMatcher;
import io.seckill.engine.protocol.ReplyBuffer;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Channels, patterns and shard channels. */
final class PubSubCommands {
  /** One of the three kinds of subscription. */
  private record SubscriptionType(
      String prefix,
      Function<ClientSession, Set<String>> clientSubscriptions,
      Map<String, Set<ClientSession>> subscribers) {
    SubscriptionType(String prefix, Function<ClientSession, Set<String>> clientSubscriptions) {
      this(prefix, clientSubscriptions, new LinkedHashMap<>());
    }

    void removeSubscriber(ClientSession client, String name) {
      clientSubscriptions.apply(client).remove(name);
      subscribers.computeIfPresent(
          name,
          (ignoredKey, clients) -> clients.remove(client) && clients.isEmpty() ? null : clients);
    }
  }

  private final EngineServer server;
  private final SubscriptionType channels = new SubscriptionType("", client -> client.channels);
  private final SubscriptionType patterns = new SubscriptionType("p", client -> client.patterns);
  private final SubscriptionType shards = new SubscriptionType("s", client -> client.shardChannels);

  PubSubCommands(EngineServer server) {
    this.server = server;
  }

  void registerCommands(CommandTable table) {
    table.beginGroup("pubsub");
    Flag[] subscribeFlags = {Flag.PUBSUB, Flag.NOSCRIPT, Flag.WHILE_SUBSCRIBED};
    for (SubscriptionType type : List.of(channels, patterns, shards)) {
      int shardKeyIndex = type.prefix.equals("s") ? 1 : 0;
      table
          .addCommand(type.prefix + "subscribe", -2, call -> handleSubscribe(call, type))
          .withFlags(subscribeFlags)
          .withKeys(shardKeyIndex, -shardKeyIndex, shardKeyIndex);
      table
          .addCommand(type.prefix + "unsubscribe", -1, call -> handleUnsubscribe(call, type))
          .withFlags(subscribeFlags)
          .withKeys(shardKeyIndex, -shardKeyIndex, shardKeyIndex);
    }
    Flag[] publishFlags = {Flag.PUBSUB, Flag.FAST, Flag.MAY_WRITE};
    table
        .addCommand(
            "publish",
            3,
            call -> call.out.writeInteger(publishMessage(call.getString(1), call.args[2])))
        .withFlags(publishFlags);
    table
        .addCommand(
            "spublish",
            3,
            call ->
                call.out.writeInteger(
                    sendToSubscribers(shards, call.getString(1), call.getString(1), call.args[2])))
        .withFlags(publishFlags)
        .withKeys(1, 1, 1);
    table
        .addCommand("pubsub|channels", -2, call -> handleChannels(call, channels))
        .withFlags(Flag.PUBSUB);
    table
        .addCommand("pubsub|shardchannels", -2, call -> handleChannels(call, shards))
        .withFlags(Flag.PUBSUB);
    table
        .addCommand("pubsub|numsub", -2, call -> handleNumSub(call, channels))
        .withFlags(Flag.PUBSUB);
    table
        .addCommand("pubsub|shardnumsub", -2, call -> handleNumSub(call, shards))
        .withFlags(Flag.PUBSUB);
    table
        .addCommand("pubsub|numpat", 2, call -> call.out.writeInteger(patterns.subscribers.size()))
        .withFlags(Flag.PUBSUB);
  }

  private void handleSubscribe(CommandCall call, SubscriptionType type) {
    ClientSession client = ClientSession.from(call);
    call.requireCondition(
        !client.inExec || !type.prefix.equals("s"),
        "SSUBSCRIBE isn't allowed for a DENY BLOCKING client");
    for (int i = 1; i < call.getArgCount(); i++) {
      type.clientSubscriptions.apply(client).add(call.getString(i));
      type.subscribers
          .computeIfAbsent(call.getString(i), ignoredKey -> new LinkedHashSet<>())
          .add(client);
      writeConfirmation(call, type, call.args[i]);
    }
  }

  private void handleUnsubscribe(CommandCall call, SubscriptionType type) {
    ClientSession client = ClientSession.from(call);
    List<byte[]> names =
        call.getArgCount() > 1
            ? call.getArgsFrom(1)
            : type.clientSubscriptions.apply(client).stream().map(ByteStrings::of).toList();
    for (byte[] name : names) {
      type.removeSubscriber(client, ByteStrings.toLatin1(name));
      writeConfirmation(call, type, name);
    }
    if (names.isEmpty()) {
      writeConfirmation(call, type, null);
    }
  }

  private static void writeConfirmation(
      CommandCall call, SubscriptionType type, byte @Nullable [] name) {
    ClientSession client = ClientSession.from(call);
    ReplyBuffer out =
        client.repliesOff || client.repliesToSkip > 0 ? client.deferredMessages : call.out;
    out.setResp3(call.out.isResp3());
    out.writePushHeader(3);
    out.writeBulk(call.command.name);
    out.writeBulk(name);
    out.writeInteger(
        type.prefix.equals("s")
            ? client.shardChannels.size()
            : client.channels.size() + client.patterns.size());
  }

  void unsubscribeAll(ClientSession client) {
    for (SubscriptionType type : List.of(channels, patterns, shards)) {
      List.copyOf(type.clientSubscriptions.apply(client))
          .forEach(name -> type.removeSubscriber(client, name));
    }
  }

  int publishMessage(String channel, byte[] message) {
    int receiverCount = sendToSubscribers(channels, channel, channel, message);
    for (String pattern : patterns.subscribers.keySet()) {
      receiverCount +=
          GlobMatcher.matches(pattern, channel)
              ? sendToSubscribers(patterns, pattern, channel, message)
              : 0;
    }
    return receiverCount;
  }

  private int sendToSubscribers(
      SubscriptionType type, String name, String channel, byte[] message) {
    Set<ClientSession> clients = type.subscribers.getOrDefault(name, Set.of());
    boolean isPattern = type.prefix.equals("p");
    for (ClientSession client : clients) {
      server.sendPushMessage(
          client,
          out -> {
            out.writePushHeader(isPattern ? 4 : 3);
            out.writeBulk(type.prefix + "message");
            if (isPattern) {
              out.writeBulk(name);
            }
            out.writeBulk(channel);
            out.writeBulk(message);
          });
    }
    return clients.size();
  }

  private static void handleChannels(CommandCall call, SubscriptionType type) {
    if (call.getArgCount() > 3) {
      throw call.createSubcommandError();
    }
    call.out.writeStringArray(
        type.subscribers.keySet().stream()
            .filter(name -> call.getArgCount() == 2 || GlobMatcher.matches(call.getString(2), name))
            .toList());
  }

  private static void handleNumSub(CommandCall call, SubscriptionType type) {
    call.out.writeArrayHeader(2L * (call.getArgCount() - 2));
    for (int i = 2; i < call.getArgCount(); i++) {
      call.out
          .writeMapKey(call.getString(i))
          .writeInteger(type.subscribers.getOrDefault(call.getString(i), Set.of()).size());
    }
  }

  /** Returns the counts of channels, patterns and shard channels. */
  List<Integer> getSubscriptionCounts() {
    return Stream.of(channels, patterns, shards).map(type -> type.subscribers.size()).toList();
  }
}
