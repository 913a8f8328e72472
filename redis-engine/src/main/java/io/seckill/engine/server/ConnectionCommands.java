package io.seckill.engine.server;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.RedisCommand.Flag;
import io.seckill.engine.command.impl.KeyCommands;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.RedisVersion;
import java.security.MessageDigest;
import java.util.List;

/** The connection management commands. */
final class ConnectionCommands {
  private final EngineServer server;

  ConnectionCommands(EngineServer server) {
    this.server = server;
  }

  void registerCommands(CommandTable table) {
    table.beginGroup("connection");
    Flag[] preAuthFlags = {Flag.NOSCRIPT, Flag.FAST, Flag.NO_AUTH, Flag.ALLOW_BUSY};
    table.addCommand("auth", -2, this::handleAuth).withFlags(preAuthFlags);
    table.addCommand("hello", -1, this::handleHello).withFlags(preAuthFlags);
    table
        .addCommand("quit", -1, ConnectionCommands::handleQuit)
        .withFlags(preAuthFlags)
        .withFlags(Flag.UNQUEUED, Flag.WHILE_SUBSCRIBED);
    table
        .addCommand("reset", 1, this::handleReset)
        .withFlags(preAuthFlags)
        .withFlags(Flag.UNQUEUED, Flag.WHILE_SUBSCRIBED);
    table
        .addCommand("ping", -1, ConnectionCommands::handlePing)
        .withFlags(Flag.FAST, Flag.WHILE_SUBSCRIBED);
    table.addCommand("echo", 2, call -> call.out.writeBulk(call.args[1])).markFast();
    table.addCommand("select", 2, ConnectionCommands::handleSelect).markFast();
  }

  private static void handlePing(CommandCall call) {
    call.requireArity(call.getArgCount() <= 2);
    if (ClientSession.from(call).isSubscriber() && !call.out.isResp3()) {
      call.out.writeStringArray(List.of("pong", call.getArgCount() == 2 ? call.getString(1) : ""));
    } else if (call.getArgCount() == 2) {
      call.out.writeBulk(call.args[1]);
    } else {
      call.out.writeSimpleString("PONG");
    }
  }

  private static void handleSelect(CommandCall call) {
    call.session.db = KeyCommands.parseDatabase(call, 1);
    call.out.writeOk();
  }

  private static void handleQuit(CommandCall call) {
    ClientSession.from(call).closing = true;
    call.out.writeOk();
  }

  private void handleReset(CommandCall call) {
    ClientSession client = ClientSession.from(call);
    server.releaseClientState(client);
    client.db = server.keyspace.getDatabase(0);
    client.name = "";
    client.authenticated = server.config.password.isEmpty();
    client.noTouch = false;
    client.noEvict = false;
    client.repliesOff = false;
    client.repliesToSkip = 0;
    call.out.setResp3(false);
    call.out.writeSimpleString("RESET");
  }

  private void handleAuth(CommandCall call) {
    call.requireSyntax(call.getArgCount() <= 3);
    call.requireCondition(
        call.getArgCount() == 3 || !server.config.password.isEmpty(),
        "AUTH <password> called without any password configured for the default user. Are you sure your configuration is correct?");
    authenticateClient(
        call,
        call.getArgCount() == 3 ? call.getString(1) : "default",
        call.args[call.getArgCount() - 1]);
    call.out.writeOk();
  }

  private void authenticateClient(CommandCall call, String user, byte[] password) {
    String expectedPassword = server.config.password;
    if (!user.equals("default")
        || !(expectedPassword.isEmpty()
            || MessageDigest.isEqual(password, ByteStrings.of(expectedPassword)))) {
      throw new RedisCommandException(
          "WRONGPASS invalid username-password pair or user is disabled.");
    }
    ClientSession.from(call).authenticated = true;
  }

  private void handleHello(CommandCall call) {
    ClientSession client = ClientSession.from(call);
    long version =
        call.getArgCount() > 1
            ? call.parseLong(1, "Protocol version is not an integer or out of range")
            : (call.out.isResp3() ? 3 : 2);
    if (version < 2 || version > 3) {
      throw new RedisCommandException("NOPROTO unsupported protocol version");
    }
    int usernameIndex = 0;
    String name = client.name;
    for (int i = 2; i < call.getArgCount(); i += 2) {
      if (call.isArg(i, "auth") && i + 2 < call.getArgCount()) {
        usernameIndex = ++i;
      } else {
        call.requireCondition(
            call.isArg(i, "setname") && i + 1 < call.getArgCount(),
            "Syntax error in HELLO option '" + call.getString(i) + "'");
        name = parseClientAttribute(call, i + 1, "Client names");
      }
    }
    if (usernameIndex > 0) {
      authenticateClient(call, call.getString(usernameIndex), call.args[usernameIndex + 1]);
    }
    if (!server.isAuthenticated(client)) {
      throw new RedisCommandException(
          "NOAUTH HELLO must be called with the client already authenticated, otherwise the HELLO <proto> AUTH <user> <pass> option can be used to authenticate the client and select the RESP protocol version at the same time");
    }
    client.name = name;
    call.out.setResp3(version == 3);
    call.out.writeMapHeader(7);
    call.out.writeMapKey("server").writeBulk("redis");
    call.out.writeMapKey("version").writeBulk(RedisVersion.NAME);
    call.out.writeMapKey("proto").writeInteger(version);
    call.out.writeMapKey("id").writeInteger(client.id);
    call.out.writeMapKey("mode").writeBulk("standalone");
    call.out.writeMapKey("role").writeBulk("master");
    call.out.writeMapKey("modules").writeArrayHeader(0);
  }

  /** Returns the argument at {@code index}, which must be printable in {@code CLIENT LIST}. */
  static String parseClientAttribute(CommandCall call, int index, String attributeName) {
    call.requireCondition(
        call.getString(index).matches("[!-~]*"),
        attributeName + " cannot contain spaces, newlines or special characters.");
    return call.getString(index);
  }
}
