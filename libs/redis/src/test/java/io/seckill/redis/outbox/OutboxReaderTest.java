package io.seckill.redis.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.redis.EmbeddedRedisFixture;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import java.util.List;
import org.junit.jupiter.api.Test;

final class OutboxReaderTest extends EmbeddedRedisFixture {
  @Test
  void aSecondAcknowledgementDoesNotRemoveUnreadEntries() {
    var outbox = OutboxReader.ofList(redis, "outbox");
    Futures.await(redis.send(Command.RPUSH, "outbox", "a", "b", "c", "d"));
    List<byte[]> entries = outbox.readEntries(2);

    assertThat(outbox.countEntries()).isEqualTo(4);
    assertThat(outbox.acknowledge(entries)).isEqualTo(2);
    assertThat(outbox.acknowledge(entries)).isZero();
    assertThat(outbox.readEntries(10))
        .map(entry -> new String(entry, UTF_8))
        .containsExactly("c", "d");
  }

  @Test
  void aSetKeepsEntriesThatWereAddedAfterTheRead() {
    var outbox = OutboxReader.ofSet(redis, "outbox");
    Futures.await(redis.send(Command.SADD, "outbox", "a", "b"));
    List<byte[]> entries = outbox.readEntries(10);
    Futures.await(redis.send(Command.SADD, "outbox", "c"));

    assertThat(outbox.acknowledge(entries)).isEqualTo(2);
    assertThat(outbox.readEntries(10)).map(entry -> new String(entry, UTF_8)).containsExactly("c");
  }
}
