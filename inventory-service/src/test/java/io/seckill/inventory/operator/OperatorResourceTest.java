package io.seckill.inventory.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import io.seckill.domain.admin.AuditLogEntry;
import io.seckill.domain.admin.OperatorKeyIndex;
import io.seckill.domain.crypto.Sha256;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.json.Json;
import io.seckill.inventory.InventoryTestBase;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

@QuarkusTest
class OperatorResourceTest extends InventoryTestBase {
  @Test
  void publishesAKeyDigestUntilItsOperatorIsRevoked() {
    String name = "Operator " + UUID.randomUUID();
    Response createResponse =
        assertStatus(createRequest(Map.of("name", name + " ")).post("/api/admin/operators"), 201);
    String keyDigest = Sha256.digestToHex(createResponse.<String>path("key"));
    assertThat(readKeyIndex()).containsEntry(keyDigest, name);
    assertRejected(
        createRequest(Map.of("name", name)).post("/api/admin/operators"), ErrorCode.ALREADY_EXISTS);
    assertThat(createRequest().get("/api/admin/operators").asString())
        .contains(name)
        .doesNotContain("\"key\"");
    assertStatus(createRequest().delete(createResponse.header("Location")), 204);
    assertThat(readKeyIndex()).doesNotContainKey(keyDigest);
  }

  @Test
  void rejectsAMissingNameAndAnUnknownId() {
    assertInvalid(createRequest(Map.of()).post("/api/admin/operators"), "name", "is required");
    assertRejected(createRequest().delete("/api/admin/operators/unknown"), ErrorCode.NOT_FOUND);
  }

  @Test
  void keepsTheAuditLogEntryThatHasAStatus() {
    AuditLogEntry pendingEntry =
        new AuditLogEntry(UUID.randomUUID().toString(), Instant.EPOCH, null, "POST", "sales", null);
    AuditLogEntry completedEntry = pendingEntry.withResponse("sales/noon", 201);
    for (AuditLogEntry entry : List.of(completedEntry, pendingEntry)) {
      Futures.await(redis.send(Command.SADD, AuditLogEntry.OUTBOX_KEY, Json.toText(entry)));
      assertThat(createRequest().get("/api/admin/actions").asString())
          .contains(Json.toText(completedEntry));
    }
    assertThat(hasKey(AuditLogEntry.OUTBOX_KEY)).isFalse();
  }

  private Map<String, String> readKeyIndex() {
    return RedisClient.parseJson(
            Futures.await(redis.send(Command.GET, OperatorKeyIndex.REDIS_KEY)),
            OperatorKeyIndex.class)
        .namesByKeyDigest();
  }
}
