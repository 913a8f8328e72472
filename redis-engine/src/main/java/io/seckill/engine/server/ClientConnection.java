package io.seckill.engine.server;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.util.NetUtil;
import io.seckill.engine.config.EngineConfig;
import io.seckill.engine.logging.EngineLog;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.ReplyBuffer;
import io.seckill.engine.protocol.RespRequestParser;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;

/**
 * One client socket. Executes incoming commands; {@link GroupCommitCycle} decides when replies are
 * sent.
 */
final class ClientConnection extends ChannelInboundHandlerAdapter {
  private static final int MAX_WRITE_BYTES = 1024 * 1024;

  /** The output buffer limit of an unauthenticated client. */
  private static final int MAX_UNAUTHENTICATED_OUTPUT_BYTES = 1024;

  final Channel channel;
  final ClientSession client;

  private final EngineServer server;
  private final RespRequestParser parser = new RespRequestParser();
  private boolean flushScheduled;
  private boolean processingInput;
  private long overSoftLimitSinceMillis;
  private long countedBytes;

  ClientConnection(EngineServer server, Channel channel) {
    this.server = server;
    this.channel = channel;
    this.client = new ClientSession(++server.stats.lastClientId, server.keyspace, this);
    client.authenticated = server.config.password.isEmpty();
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    server.clients.put(client.id, client);
    server.stats.connectionCount++;

    if (server.clients.size() > server.config.getLong("maxclients")) {
      server.stats.rejectedConnectionCount++;
      closeWithError("ERR max number of clients reached");
    } else if (!server.config.allowsAddress(
        ((InetSocketAddress) channel.remoteAddress()).getAddress())) {
      server.stats.rejectedConnectionCount++;
      closeWithError(
          "DENIED Redis is running in protected mode because protected mode is enabled and no password is set for the default user. Only loopback may connect. Set requirepass, or else protected-mode no.");
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    ByteBuf bytes = (ByteBuf) message;
    try {
      if (client.closing) {
        return;
      }
      server.stats.bytesIn += bytes.readableBytes();
      parser.appendInput(bytes.internalNioBuffer(bytes.readerIndex(), bytes.readableBytes()));
    } catch (RedisCommandException e) {
      closeWithError(e.getReply());
    } finally {
      bytes.release();
    }
    processInput();
    long transactionBytes = client.transaction == null ? 0 : client.transaction.sizeBytes;
    if (parser.getPendingBytes() + transactionBytes
        > Math.min(server.config.maxQueryBufferBytes, MemoryLimiter.MAX_REQUEST_BYTES)) {
      EngineLog.logWarning(
          "Closing client "
              + client.id
              + ", which reached the limit of its query buffer with "
              + (parser.getPendingBytes() + transactionBytes)
              + " bytes");
      close();
    }
    scheduleFlush();
  }

  /** Executes complete commands until none remains or one blocks. */
  void processInput() {
    processingInput = true;
    server.dispatcher.refreshClock();
    try {
      while (!client.closing
          && client.blockedCall == null
          && client.pausedCommand == null
          && !server.isStopping()) {
        byte[][] args =
            parser.parseNextCommand(server.isAuthenticated(client), server.config.maxBulkBytes);
        if (args == null) {
          break;
        }
        server.dispatcher.dispatchCommand(client, args);
        if (client.out.getSize() > MAX_WRITE_BYTES || client.out.hasOverflowed()) {
          enforceOutputLimit();
        }
      }
    } catch (RedisCommandException protocolError) {
      closeWithError(protocolError.getReply());
    } finally {
      processingInput = false;
    }
    client.lastActiveAtMillis = server.keyspace.nowMillis;
  }

  boolean isProcessingInput() {
    return processingInput;
  }

  private void closeWithError(String error) {
    client.out.writeError(error);
    client.closing = true;
    scheduleFlush();
  }

  void scheduleFlush() {
    if (!flushScheduled) {
      flushScheduled = true;
      server.commitCycle.addConnection(this);
    }
  }

  /** Must be called only after the log holds every write that the replies could reveal. */
  void flushReplies() {
    flushScheduled = false;
    ReplyBuffer out = client.out;
    if (out.hasOverflowed()) {
      closeForOutputLimit();
      return;
    }
    for (int offset = 0;
        offset < out.getSize();
        offset += Math.min(MAX_WRITE_BYTES, out.getSize() - offset)) {
      int length = Math.min(MAX_WRITE_BYTES, out.getSize() - offset);
      var unused =
          channel.write(
              channel.alloc().ioBuffer(length).writeBytes(out.getBytes(), offset, length),
              channel.voidPromise());
    }
    server.stats.bytesOut += out.getSize();
    out.clear();
    if (client.closing) {
      server.releaseClientState(client);
      ChannelFuture unused =
          channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
    } else {
      channel.flush();
    }
    enforceOutputLimit();
  }

  void enforceOutputLimit() {
    EngineConfig.OutputLimit limit =
        client.isSubscriber() ? server.config.subscriberLimit : server.config.normalLimit;
    long unsentBytes = updateUnsentBytes();
    if (limit.softBytes() == 0 || unsentBytes < limit.softBytes()) {
      overSoftLimitSinceMillis = 0;
    } else if (overSoftLimitSinceMillis == 0) {
      overSoftLimitSinceMillis = server.keyspace.nowMillis;
    }
    if (client.out.hasOverflowed()
        || unsentBytes
            > (server.isAuthenticated(client)
                ? MemoryLimiter.MAX_REPLY_BYTES
                : MAX_UNAUTHENTICATED_OUTPUT_BYTES)
        || (limit.hardBytes() > 0 && unsentBytes >= limit.hardBytes())
        || (overSoftLimitSinceMillis > 0
            && server.keyspace.nowMillis - overSoftLimitSinceMillis > 1000 * limit.softSeconds())) {
      closeForOutputLimit();
    }
    server.outputLimiter.enforceLimit();
  }

  void closeForOutputLimit() {
    if (channel.isOpen()) {
      EngineLog.logWarning(
          "Closing client "
              + client.id
              + ", which reached the limit of its output buffer with "
              + getUnsentBytes()
              + " unsent bytes");
      server.stats.outputLimitDisconnectCount++;
      close();
    }
  }

  /** Updates this client's contribution to the total of unsent bytes, and returns it. */
  long updateUnsentBytes() {
    long unsentBytes = getUnsentBytes();
    server.outputLimiter.addBytes(unsentBytes - countedBytes);
    countedBytes = unsentBytes;
    return unsentBytes;
  }

  long getUnsentBytes() {
    ChannelOutboundBuffer outboundBuffer = channel.unsafe().outboundBuffer();
    return outboundBuffer == null
        ? 0
        : client.out.getSize() + outboundBuffer.totalPendingWriteBytes();
  }

  long getUnreadBytes() {
    return parser.getPendingBytes();
  }

  /** Closes immediately and discards unsent replies. */
  void close() {
    client.closing = true;
    ChannelFuture unused = channel.close();
    updateUnsentBytes();
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    client.closing = true;
    updateUnsentBytes();
    server.removeClient(client);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    if (!(cause instanceof IOException)) {
      EngineLog.logError("Closing client " + client.id + " after an unexpected exception", cause);
    }
    close();
  }

  String getRemoteAddress() {
    return formatAddress(channel.remoteAddress());
  }

  String getLocalAddress() {
    return formatAddress(channel.localAddress());
  }

  private static String formatAddress(SocketAddress address) {
    return address instanceof InetSocketAddress inet ? NetUtil.toSocketAddressString(inet) : "?:0";
  }
}
