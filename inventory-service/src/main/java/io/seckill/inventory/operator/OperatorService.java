package io.seckill.inventory.operator;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.panache.common.Sort;
import io.quarkus.scheduler.Scheduled;
import io.seckill.domain.admin.OperatorKeyIndex;
import io.seckill.domain.crypto.Sha256;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Validation;
import io.seckill.domain.json.Json;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.seckill.runtime.http.Page;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.redis.client.Command;
import jakarta.inject.Singleton;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Manages operators in Postgres, and keeps the {@link OperatorKeyIndex} in Redis current. Its
 * methods block.
 */
@Singleton
final class OperatorService {
  /** Only the digest of {@code accessKey} is stored. */
  record CreatedOperator(OperatorEntity operator, String accessKey) {}

  private static final int MAX_ACTIVE_OPERATORS = 500;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final RedisClient redis;
  private final Clock clock;

  OperatorService(RedisClient redis, Clock clock) {
    this.redis = redis;
    this.clock = clock;
  }

  CreatedOperator createOperator(String name) {
    String accessKey = generateAccessKey();
    OperatorEntity operator = new OperatorEntity();
    operator.id = UUID.randomUUID().toString();
    operator.name = name;
    operator.keyDigest = Sha256.digestToHex(accessKey);
    operator.createdAt = Instant.ofEpochMilli(clock.millis());
    updateOperatorsAndPublishIndex(
        () -> {
          List<OperatorEntity> activeOperators = listActiveOperators();
          if (activeOperators.stream().anyMatch(other -> other.name.equalsIgnoreCase(name))) {
            throw ErrorCode.ALREADY_EXISTS
                .withDetail("There is already an operator named " + name)
                .toException();
          }
          if (activeOperators.size() >= MAX_ACTIVE_OPERATORS) {
            throw ErrorCode.CONFLICT
                .withDetail("The limit of " + MAX_ACTIVE_OPERATORS + " active operators is reached")
                .toException();
          }
          operator.persist();
        });
    return new CreatedOperator(operator, accessKey);
  }

  Page<OperatorEntity> listOperators(String afterOperatorId, int pageSize) {
    List<OperatorEntity> operators =
        OperatorEntity.<OperatorEntity>find("id > ?1", Sort.by("id"), afterOperatorId)
            .range(0, pageSize)
            .list();
    return Page.of(operators, pageSize, operator -> operator.id);
  }

  void revokeOperator(String operatorId) {
    updateOperatorsAndPublishIndex(
        () -> {
          OperatorEntity operator =
              Validation.isId(operatorId) ? OperatorEntity.findById(operatorId) : null;
          if (operator == null) {
            throw ErrorCode.NOT_FOUND.withDetail("No such operator").toException();
          }
          if (operator.revokedAt == null) {
            operator.revokedAt = Instant.ofEpochMilli(clock.millis());
          }
        });
  }

  /** Rewrites an index that Redis lost, or that a rolled-back update wrote. */
  @Scheduled(identity = "operator-index-repair", every = "5s", concurrentExecution = SKIP)
  @RunOnVirtualThread
  void repairKeyIndex() {
    updateOperatorsAndPublishIndex(() -> {});
  }

  /** Holds an advisory lock, so that an older index cannot overwrite a newer one in Redis. */
  private void updateOperatorsAndPublishIndex(Runnable update) {
    QuarkusTransaction.requiringNew()
        .run(
            () -> {
              OperatorEntity.getEntityManager()
                  .createNativeQuery(
                      "select 1 from pg_advisory_xact_lock(hashtextextended('seckill.operators', 0))")
                  .getSingleResult();
              update.run();
              OperatorKeyIndex keyIndex =
                  new OperatorKeyIndex(
                      listActiveOperators().stream()
                          .collect(
                              Collectors.toMap(
                                  operator -> operator.keyDigest, operator -> operator.name)));
              if (!keyIndex.equals(
                  RedisClient.parseJson(
                      Futures.await(redis.send(Command.GET, OperatorKeyIndex.REDIS_KEY)),
                      OperatorKeyIndex.class))) {
                Futures.await(
                    redis.send(Command.SET, OperatorKeyIndex.REDIS_KEY, Json.toBytes(keyIndex)));
              }
            });
  }

  private static List<OperatorEntity> listActiveOperators() {
    return OperatorEntity.list("revokedAt is null");
  }

  private static String generateAccessKey() {
    byte[] secret = new byte[24];
    RANDOM.nextBytes(secret);
    return OperatorKeyIndex.ACCESS_KEY_PREFIX + HexFormat.of().formatHex(secret);
  }
}
