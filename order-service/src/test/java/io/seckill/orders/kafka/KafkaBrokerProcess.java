package io.seckill.orders.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.orders.DataStoresResource;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.Uuid;

/**
 * A Kafka broker process in KRaft mode on loopback. Clients must authenticate with SASL over TLS.
 */
final class KafkaBrokerProcess implements AutoCloseable {
  private static final String PASSWORD = "pa${ss}word";
  private static final String JAAS_CONFIG =
      "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"shop\" password=\""
          + PASSWORD
          + "\"";

  private final Path directory =
      Files.createTempDirectory(Path.of("target"), "kafka").toAbsolutePath();
  private final Path configFile = directory.resolve("server.properties");
  private final Path keyStoreFile = directory.resolve("keys.p12");
  private final int port = DataStoresResource.findFreePort();
  private Process process;

  KafkaBrokerProcess() throws IOException {
    runTool(
        "sun.security.tools.keytool.Main",
        "-genkeypair",
        "-keyalg",
        "EC",
        "-dname",
        "CN=broker",
        "-ext",
        "san=ip:127.0.0.1",
        "-keystore",
        keyStoreFile.toString(),
        "-storepass",
        PASSWORD);
    Files.writeString(
        configFile,
        """
        process.roles=broker,controller
        node.id=1
        listeners=CLIENT://127.0.0.1:%1$d,INTERNAL://127.0.0.1:%2$d,CONTROLLER://127.0.0.1:%3$d
        listener.security.protocol.map=CLIENT:SASL_SSL,INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT
        inter.broker.listener.name=INTERNAL
        controller.listener.names=CONTROLLER
        controller.quorum.voters=1@127.0.0.1:%3$d
        sasl.enabled.mechanisms=PLAIN
        listener.name.client.plain.sasl.jaas.config=%4$s user_shop="%5$s";
        ssl.keystore.location=%7$s
        ssl.keystore.password=%5$s
        log.dirs=%6$s
        offsets.topic.replication.factor=1
        offsets.topic.num.partitions=1
        group.initial.rebalance.delay.ms=0
        broker.heartbeat.interval.ms=200
        broker.session.timeout.ms=2000
        log.cleaner.enable=false
        auto.create.topics.enable=false
        """
            .formatted(
                port,
                DataStoresResource.findFreePort(),
                DataStoresResource.findFreePort(),
                JAAS_CONFIG,
                PASSWORD,
                directory.resolve("data"),
                keyStoreFile));
    runTool(
        "kafka.tools.StorageTool",
        "format",
        "-t",
        Uuid.randomUuid().toString(),
        "-c",
        configFile.toString());
    startBroker();
  }

  /** Returns the variables with which order-service connects to this broker. */
  Map<String, String> getEnvironment() {
    return new HashMap<>(
        Map.of(
            "SECKILL_KAFKA",
            "127.0.0.1:" + port,
            "SECKILL_KAFKA_SECURITY_PROTOCOL",
            "SASL_SSL",
            "SECKILL_KAFKA_SSL_TRUSTSTORE_LOCATION",
            keyStoreFile.toString(),
            "SECKILL_KAFKA_SSL_TRUSTSTORE_PASSWORD",
            PASSWORD,
            "SECKILL_KAFKA_SASL_MECHANISM",
            "PLAIN",
            "SECKILL_KAFKA_SASL_JAAS_CONFIG",
            JAAS_CONFIG + ";"));
  }

  void startBroker() throws IOException {
    process = startJvm("kafka.Kafka", configFile.toString());
    org.awaitility.Awaitility.await()
        .atMost(Duration.ofSeconds(90))
        .ignoreException(java.net.ConnectException.class)
        .failFast(() -> !process.isAlive())
        .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
  }

  void killBroker() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() throws IOException {
    killBroker();
    org.apache.commons.io.FileUtils.deleteDirectory(directory.resolve("data").toFile());
  }

  private void runTool(String... arguments) throws IOException {
    assertThat(startJvm(arguments).onExit().join().exitValue()).isZero();
  }

  private Process startJvm(String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path")));
    Collections.addAll(command, arguments);
    return DataStoresResource.startJvm(new File(directory.toFile(), "broker.log"), command);
  }
}
