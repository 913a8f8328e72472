package io.seckill.redis.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Tests the number of replica acknowledgements that a commit requires. */
class RedisTopologyTest {
  private static final SentinelClient.Replica SYNCED =
      new SentinelClient.Replica(false, false, 100);
  private static final SentinelClient.Replica JOINING =
      new SentinelClient.Replica(false, true, 100);
  private static final SentinelClient.Replica DOWN = new SentinelClient.Replica(true, false, 100);

  @Test
  void requiresASentinelReplicaUntilItIsDown() {
    assertThat(SentinelClient.countRequired(List.of(SYNCED, SYNCED, DOWN))).isEqualTo(2);
    assertThat(SentinelClient.countRequired(List.of(DOWN))).isZero();
  }

  @Test
  void requiresAJoiningReplicaOnlyIfItCanBePromoted() {
    assertThat(SentinelClient.countRequired(List.of(SYNCED, JOINING))).isEqualTo(1);
    assertThat(SentinelClient.countRequired(List.of(DOWN, JOINING))).isEqualTo(1);
    assertThat(
            SentinelClient.countRequired(
                List.of(SYNCED, new SentinelClient.Replica(false, true, 1))))
        .isEqualTo(2);
  }

  @Test
  void requiresAClusterReplicaUntilItIsFlaggedAsFailed() {
    String nodes =
        """
        txt:aa 127.0.0.1:1@2 myself,master - 0 0 1 connected 0-100
        bb 127.0.0.1:3@4 slave aa 0 0 1 connected
        cc 127.0.0.1:5@6 slave,fail? aa 0 0 1 disconnected
        dd 127.0.0.1:7@8 slave,fail aa 0 0 1 disconnected
        ee 127.0.0.1:9@10 slave ff 0 0 2 connected
        """;
    assertThat(RedisTopology.countClusterReplicas(nodes)).isEqualTo(2);
  }
}
