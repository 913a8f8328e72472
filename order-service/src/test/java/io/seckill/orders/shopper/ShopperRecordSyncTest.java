package io.seckill.orders.shopper;

import static io.vertx.redis.client.Command.DEL;
import static io.vertx.redis.client.Command.FLUSHALL;
import static io.vertx.redis.client.Command.HGET;
import static io.vertx.redis.client.Command.LLEN;
import static io.vertx.redis.client.Command.RPUSH;
import static io.vertx.redis.client.Command.SET;
import static io.vertx.redis.client.Command.SMEMBERS;
import static io.vertx.redis.client.Command.ZRANGE;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.json.Json;
import io.seckill.domain.shopper.Account;
import io.seckill.domain.shopper.AccountView;
import io.seckill.domain.shopper.Address;
import io.seckill.domain.shopper.ShopperChange;
import io.seckill.domain.shopper.ShopperChange.Kind;
import io.seckill.domain.shopper.ShopperIds;
import io.seckill.orders.FakeSaleWriter;
import io.seckill.orders.OrderServiceTestBase;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.ShopperKeys;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ShopperRecordSyncTest extends OrderServiceTestBase {
  private final String shopperId = ShopperIds.generateAccountId();
  private final ShopperKeys keys = new ShopperKeys(shopperId);
  private final long nowMicros = System.currentTimeMillis() * 1000;
  private final Address homeAddress = FakeSaleWriter.createAddress("Home");
  private final ShopperChange homeAddressChange =
      ShopperChange.of(shopperId, homeAddress).withTimestamp(nowMicros);
  private final Account account =
      new Account(
          shopperId, generateId("ann") + "@shop.example", true, "hash", "00000000000000aa", 1);
  @Inject ShopperProfileService profiles;

  @Test
  void restoresMissingAddressesWhenANewSaleIsPrewarmed() {
    ShopperChange workAddressChange =
        ShopperChange.of(shopperId, FakeSaleWriter.createAddress("Work")).withTimestamp(nowMicros);
    enqueueChangesAndWait(homeAddressChange, workAddressChange, workAddressChange.asRemoval());
    sendToRedis(DEL, keys.records(Kind.ADDRESS));
    createSale(1).commitEvents();
    postJson("/internal/addresses/prewarm", null);

    assertThat(readRedisRecords(Kind.ADDRESS)).containsExactly(Json.toText(homeAddress));
  }

  @Test
  void restoresEveryRecordKindAfterFlushAll() {
    String sku = generateId("SKU");
    enqueueChangesAndWait(
        homeAddressChange,
        ShopperChange.of(account).withTimestamp(nowMicros),
        ShopperChange.ofSignOut("00000000000000bb").withTimestamp(nowMicros),
        ShopperChange.of(Kind.LIKE, shopperId, sku).withTimestamp(nowMicros),
        ShopperChange.of(Kind.FOLLOW, shopperId, "Åsa & Co").withTimestamp(nowMicros));
    sendToRedis(FLUSHALL);

    waitUntilAsserted(
        () ->
            assertThat(RedisClient.toStrings(sendToRedis(SMEMBERS, ShopperKeys.RESTORED)))
                .containsAll(
                    Stream.of(Kind.values()).map(ShopperKeys::getRestoredMember).toList()));
    assertThat(readRedisRecords(Kind.ADDRESS)).containsExactly(Json.toText(homeAddress));
    assertThat(readRedisRecords(Kind.LIKE)).containsExactly(sku);
    assertThat(readRedisRecords(Kind.FOLLOW)).containsExactly("Åsa & Co");
    assertThat(RedisClient.toStrings(sendToRedis(SMEMBERS, ShopperKeys.likers(sku))))
        .containsExactly(shopperId);
    assertThat(readRedisAccount()).isEqualTo(account);
    assertThat(RedisClient.toStrings(sendToRedis(ZRANGE, ShopperKeys.SIGN_OUTS, 0, -1)))
        .contains("00000000000000bb");
  }

  @Test
  void restoresRecordsAfterARedisRollback() {
    enqueueChangesAndWait(homeAddressChange);
    sendToRedis(DEL, keys.records(Kind.ADDRESS));
    sendToRedis(SET, "shoppers:batches", 0);

    waitUntilAsserted(
        () -> assertThat(readRedisRecords(Kind.ADDRESS)).containsExactly(Json.toText(homeAddress)));
  }

  @Test
  void ignoresARedeliveredSaveOfARemovedAddress() {
    enqueueChangesAndWait(homeAddressChange);
    enqueueChangesAndWait(homeAddressChange.asRemoval());
    enqueueChangesAndWait(homeAddressChange);

    assertThat(readProfile().addresses()).isEmpty();
    assertThat(readRedisRecords(Kind.ADDRESS)).isEmpty();
  }

  @Test
  void keepsTheFirstAccountOfAnEmailAddress() {
    enqueueChangesAndWait(ShopperChange.of(account).withTimestamp(nowMicros));
    Account secondAccount =
        new Account(
            ShopperIds.generateAccountId(), account.email(), false, "other", "00000000000000cc", 2);
    enqueueChangesAndWait(ShopperChange.of(secondAccount).withTimestamp(nowMicros + 1));

    assertThat(profiles.findAccount(account.email())).contains(AccountView.of(account));
    assertThat(readRedisAccount()).isEqualTo(account);
  }

  @Test
  void keepsChangesInTheOutboxWhilePostgresIsDown() throws IOException {
    runWithPostgresStopped(
        () -> sendToRedis(RPUSH, ShopperKeys.OUTBOX, Json.toBytes(homeAddressChange)));

    waitUntilAsserted(() -> assertThat(readProfile().addresses()).containsExactly(homeAddress));
  }

  @Test
  void skipsUnreadableEntries() {
    enqueueChangesAndWait("invalid", Map.of(), homeAddressChange);

    assertThat(readProfile().addresses()).containsExactly(homeAddress);
  }

  private void enqueueChangesAndWait(Object... changes) {
    Stream.of(changes)
        .forEach(change -> sendToRedis(RPUSH, ShopperKeys.OUTBOX, Json.toBytes(change)));
    waitUntilAsserted(() -> assertThat(sendToRedis(LLEN, ShopperKeys.OUTBOX).toLong()).isZero());
  }

  private ShopperProfile readProfile() {
    return transactions.call(() -> profiles.readProfile(shopperId));
  }

  private List<String> readRedisRecords(Kind kind) {
    return RedisClient.toStrings(sendToRedis(SMEMBERS, keys.records(kind)));
  }

  private Account readRedisAccount() {
    return RedisClient.parseJson(
        sendToRedis(HGET, ShopperKeys.account(account.getLoginId()), "account"), Account.class);
  }
}
