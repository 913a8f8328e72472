package io.seckill.runtime.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.dns.DatagramDnsQuery;
import io.netty.handler.codec.dns.DatagramDnsQueryDecoder;
import io.netty.handler.codec.dns.DatagramDnsResponse;
import io.netty.handler.codec.dns.DatagramDnsResponseEncoder;
import io.netty.handler.codec.dns.DefaultDnsRawRecord;
import io.netty.handler.codec.dns.DnsRecord;
import io.netty.handler.codec.dns.DnsRecordType;
import io.netty.handler.codec.dns.DnsSection;
import io.seckill.domain.json.Json;
import io.seckill.runtime.concurrent.Futures;
import io.seckill.runtime.config.RuntimeConfig;
import io.smallrye.config.SmallRyeConfig;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.stork.Stork;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Static and DNS service discovery, through Stork. */
class ServiceClientFactoryTest {
  private final Vertx vertx = Vertx.vertx();
  private final NioEventLoopGroup dnsLoop = new NioEventLoopGroup(1);
  private int port;

  @BeforeEach
  void startHttpServer() {
    Stork.initialize();
    port =
        Futures.await(
                vertx
                    .createHttpServer()
                    .requestHandler(
                        request ->
                            request.response().end(Json.toText(request.getHeader("Authorization"))))
                    .listen(0, "127.0.0.1"))
            .actualPort();
  }

  @AfterEach
  void stopServers() {
    Stork.shutdown();
    dnsLoop.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
    Futures.await(vertx.close());
  }

  @Test
  void discoversAStaticListAndSendsTheFirstSecret() {
    assertThat(callService(Map.of("seckill.service", "127.0.0.1:" + port))).isEqualTo("Bearer new");
  }

  @Test
  void discoversInstancesThroughDns() {
    assertThat(
            callService(
                Map.of(
                    "seckill.service",
                    "dns:service.test:" + port,
                    "seckill.dns-servers",
                    "127.0.0.1:" + startDnsServer())))
        .isEqualTo("Bearer new");
  }

  private String callService(Map<String, String> settings) {
    SmallRyeConfig config =
        new SmallRyeConfigBuilder()
            .withDefaultValues(settings)
            .withDefaultValue("seckill.service-secret", "new,old")
            .withValidateUnknown(false)
            .withMapping(RuntimeConfig.class)
            .build();
    ServiceClientFactory factory =
        new ServiceClientFactory(vertx, config, config.getConfigMapping(RuntimeConfig.class));
    return Futures.await(
        factory
            .createClient("service")
            .sendRequest(
                "", HttpMethod.GET, "/", null, String.class, ServiceClient.DEFAULT_TIMEOUT));
  }

  /** Starts a DNS server that resolves every name to the loopback address. */
  private int startDnsServer() {
    Bootstrap server =
        new Bootstrap()
            .group(dnsLoop)
            .channel(NioDatagramChannel.class)
            .handler(
                new ChannelInitializer<NioDatagramChannel>() {
                  @Override
                  protected void initChannel(NioDatagramChannel channel) {
                    channel
                        .pipeline()
                        .addLast(
                            new DatagramDnsQueryDecoder(),
                            new DatagramDnsResponseEncoder(),
                            new DnsQueryHandler());
                  }
                });
    return ((InetSocketAddress)
            server.bind("127.0.0.1", 0).syncUninterruptibly().channel().localAddress())
        .getPort();
  }

  private static final class DnsQueryHandler extends SimpleChannelInboundHandler<DatagramDnsQuery> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, DatagramDnsQuery query) {
      DnsRecord question = query.recordAt(DnsSection.QUESTION);
      var unused =
          context.writeAndFlush(
              new DatagramDnsResponse(
                      /* sender= */ query.recipient(), /* recipient= */ query.sender(), query.id())
                  .addRecord(DnsSection.QUESTION, question)
                  .addRecord(
                      DnsSection.ANSWER,
                      new DefaultDnsRawRecord(
                          question.name(),
                          DnsRecordType.A,
                          1,
                          Unpooled.wrappedBuffer(new byte[] {127, 0, 0, 1}))));
    }
  }
}
