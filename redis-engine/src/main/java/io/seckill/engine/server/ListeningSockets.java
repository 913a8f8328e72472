package io.seckill.engine.server;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.seckill.engine.config.EngineStartupException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;

/** The listening sockets: one for each address of {@code bind}. */
final class ListeningSockets {
  final List<Channel> channels = new CopyOnWriteArrayList<>();

  /** Binds without accepting, so that a port conflict is detected before the data is loaded. */
  void bindAddresses(EngineServer server, EventLoop eventLoop) {
    ServerBootstrap bootstrap =
        new ServerBootstrap()
            .group(eventLoop)
            .channel(NioServerSocketChannel.class)
            .option(ChannelOption.AUTO_READ, false)
            .option(ChannelOption.SO_REUSEADDR, true)
            .option(ChannelOption.SO_BACKLOG, (int) server.config.getLong("tcp-backlog"))
            .childOption(ChannelOption.SO_KEEPALIVE, true)
            .childOption(
                ChannelOption.RCVBUF_ALLOCATOR,
                new AdaptiveRecvByteBufAllocator(16_384, 16_384, 262_144).maxMessagesPerRead(4))
            .childHandler(
                new ChannelInitializer<Channel>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    channel.pipeline().addLast(new ClientConnection(server, channel));
                  }
                });
    for (String address : server.config.getString("bind").strip().split(" +", -1)) {
      boolean optional = address.startsWith("-");
      String host =
          address.substring(optional ? 1 : 0).replace("::*", "::").replace("*", "0.0.0.0");
      int port = channels.isEmpty() ? (int) server.config.getLong("port") : getPort();
      ChannelFuture bindResult =
          bootstrap.bind(new InetSocketAddress(host, port)).awaitUninterruptibly();
      if (bindResult.isSuccess()) {
        channels.add(bindResult.channel());
      } else if (!optional) {
        throw new EngineStartupException(
            "Cannot listen on "
                + host
                + ":"
                + port
                + ": "
                + Objects.toString(bindResult.cause().getMessage(), "no such address"),
            bindResult.cause());
      }
    }
    if (channels.isEmpty()) {
      throw new EngineStartupException(
          "Cannot listen on any address of bind: " + server.config.getString("bind"));
    }
  }

  void startAccepting() {
    channels.forEach(channel -> channel.config().setAutoRead(true));
  }

  int getPort() {
    return ((InetSocketAddress) channels.getFirst().localAddress()).getPort();
  }
}
