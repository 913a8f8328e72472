package io.seckill.harness.stores;

import io.seckill.harness.ManagedProcess;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.ProjectPaths;
import io.seckill.harness.TestWorkspace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.Uuid;

/** Starts one Kafka broker in KRaft mode, from its Maven jars. */
public final class KafkaServerProcess {
  private KafkaServerProcess() {}

  public static ManagedProcess start(TestWorkspace workspace)
      throws IOException, InterruptedException {
    int port = workspace.allocatePort();
    Path configFile = workspace.resolve("kafka.properties");
    Files.writeString(
        configFile,
        """
        process.roles=broker,controller
        node.id=1
        listeners=PLAINTEXT://127.0.0.1:%1$d,CONTROLLER://127.0.0.1:%2$d
        advertised.listeners=PLAINTEXT://127.0.0.1:%1$d
        controller.listener.names=CONTROLLER
        controller.quorum.voters=1@127.0.0.1:%2$d
        log.dirs=%3$s
        log.cleaner.enable=false
        auto.create.topics.enable=false
        offsets.topic.replication.factor=1
        offsets.topic.num.partitions=1
        group.initial.rebalance.delay.ms=0
        broker.heartbeat.interval.ms=500
        broker.session.timeout.ms=3000
        """
            .formatted(port, workspace.allocatePort(), workspace.resolve("kafka/data")));
    String clusterId = Uuid.randomUuid().toString();
    ProcessResult.runCommand(
            Map.of(),
            ProjectPaths.buildJavaCommand(
                    List.of(),
                    "kafka.tools.StorageTool",
                    "format",
                    "-t",
                    clusterId,
                    "-c",
                    configFile.toString())
                .toArray())
        .requireSuccess();
    return ManagedProcess.start(
        workspace,
        "kafka",
        port,
        ProjectPaths.buildJavaCommand(List.of("-Xmx512m"), "kafka.Kafka", configFile.toString()),
        () -> {
          new Socket(InetAddress.getLoopbackAddress(), port).close();
          return true;
        });
  }
}
