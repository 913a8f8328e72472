package io.seckill.gateway.shopper.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.password4j.Argon2Function;
import com.password4j.types.Argon2;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Validation;
import jakarta.inject.Singleton;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Hashes passwords with Argon2id, on at most half the cores so that orders are not starved. Its
 * methods block.
 */
@Singleton
final class PasswordHasher {
  static final int MIN_PASSWORD_LENGTH = 8;
  static final int MAX_PASSWORD_LENGTH = 256;
  private static final int MEMORY_KIB = 19 * 1024;
  private static final int ITERATIONS = 2;
  private static final int MAX_QUEUED_PER_THREAD = 100;

  private final SecureRandom random = new SecureRandom();
  private final Argon2Function argon2 =
      Argon2Function.getInstance(MEMORY_KIB, ITERATIONS, 1, 32, Argon2.ID);
  private final ExecutorService hashingPool;

  PasswordHasher() {
    int threadCount = Math.clamp(Runtime.getRuntime().availableProcessors() / 2, 1, 4);
    hashingPool =
        new ThreadPoolExecutor(
            threadCount,
            threadCount,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(threadCount * MAX_QUEUED_PER_THREAD),
            Thread.ofPlatform().name("password-", 1).daemon().factory());
  }

  /**
   * Validates {@code value} and applies NFKC, so that equivalent Unicode sequences are the same
   * password.
   */
  static String normalizePassword(String field, @Nullable String value) {
    return Normalizer.normalize(
        Validation.requireText(field, value, MAX_PASSWORD_LENGTH), Normalizer.Form.NFKC);
  }

  /** As {@link #normalizePassword}, and also requires {@link #MIN_PASSWORD_LENGTH}. */
  static String validateNewPassword(String field, @Nullable String value) {
    String password = normalizePassword(field, value);
    Validation.require(
        password.codePointCount(0, password.length()) >= MIN_PASSWORD_LENGTH,
        field,
        "must be at least " + MIN_PASSWORD_LENGTH + " characters");
    return password;
  }

  String hashPassword(String password) {
    byte[] salt = new byte[16];
    random.nextBytes(salt);
    return runOnHashingPool(() -> argon2.hash(password.getBytes(UTF_8), salt).getResult());
  }

  /**
   * Takes equally long if {@code hash} is null, so that timing does not reveal whether an account
   * exists.
   */
  boolean verifyPassword(String password, @Nullable String hash) {
    if (hash == null) {
      hashPassword(password);
      return false;
    }
    return runOnHashingPool(
        () ->
            Argon2Function.getInstanceFromHash(hash)
                .check(password.getBytes(UTF_8), hash.getBytes(UTF_8)));
  }

  private <T> T runOnHashingPool(Supplier<T> task) {
    try {
      return CompletableFuture.supplyAsync(task, hashingPool).join();
    } catch (RejectedExecutionException e) {
      throw ErrorCode.UNAVAILABLE
          .withDetail(
              "The limit of "
                  + MAX_QUEUED_PER_THREAD
                  + " queued password hashes per thread is reached")
          .toException();
    }
  }
}
