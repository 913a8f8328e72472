package io.seckill.gateway.waitingroom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.gateway.GatewayRedisFixture;
import io.seckill.gateway.waitingroom.WaitingRoomLogEntry.AdmissionState;
import io.seckill.gateway.waitingroom.WaitingRoomLogEntry.SaleObservation;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each log instance represents one gateway; they share a real engine. */
class WaitingRoomLogTest extends GatewayRedisFixture {
  private static final SaleKeys KEYS = new SaleKeys("noon");

  private WaitingRoomLog firstLog;
  private WaitingRoomLog secondLog;

  @BeforeEach
  void createSaleAndLogs() {
    Futures.await(redis.send(Command.SET, KEYS.head(), "head"));
    firstLog = new WaitingRoomLog(redis, KEYS.saleId());
    secondLog = new WaitingRoomLog(redis, KEYS.saleId());
  }

  @Test
  void readsAllPagesOfAnExistingLog() {
    LongStream.range(0, 1100).forEach(i -> appendJoins(firstLog, 2 * i + 1));
    WaitingRoomState state = appendJoins(secondLog);
    assertThat(LongStream.range(0, 1100)).allMatch(i -> state.getTicket(2 * i + 1) == i + 1);
  }

  @Test
  void issuesOneTicketToAShopperWhoJoinsAtTwoGateways() {
    appendJoins(firstLog, 3);
    appendJoins(secondLog, 5, 3);
    WaitingRoomState state = appendJoins(firstLog, 7);
    assertThat(LongStream.of(3, 5, 7).mapToInt(state::getTicket)).containsExactly(1, 2, 3);
  }

  @Test
  void removesAnErasedShopperAtEveryGateway() {
    appendJoins(firstLog, 3, 5);
    appendJoins(secondLog, 7);
    firstLog.eraseShopper(3);
    WaitingRoomState state = appendJoins(secondLog);
    assertThat(LongStream.of(3, 5, 7).mapToInt(state::getTicket))
        .containsExactly(TicketIndex.NONE, 1, 2);
  }

  @Test
  void resetsTheStateWhenTheLogIsReplaced() {
    appendJoins(firstLog, 3);
    Futures.await(redis.send(Command.DEL, KEYS.waitingRoomLog()));
    appendJoins(secondLog, 5);
    appendJoins(secondLog, 7);
    WaitingRoomState state = appendJoins(firstLog);
    assertThat(LongStream.of(3, 5, 7).mapToInt(state::getTicket))
        .containsExactly(TicketIndex.NONE, 1, 2);
  }

  @Test
  void createsNoKeyForADeletedSale() {
    Futures.await(redis.send(Command.DEL, KEYS.head()));
    assertThatThrownBy(() -> appendJoins(firstLog, 3))
        .hasMessageContaining("does not have sale noon");
    assertThat(Futures.await(redis.send(Command.DBSIZE)).toLong()).isZero();
  }

  private static WaitingRoomState appendJoins(WaitingRoomLog log, long... shopperHashes) {
    return Futures.await(
        log.appendAndReadEntries(
            new SaleObservation(AdmissionState.OPEN, 1, 1, 0, 0), 3600, shopperHashes));
  }
}
