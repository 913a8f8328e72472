package io.seckill.inventory.image;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.scheduler.Scheduled;
import io.seckill.domain.admin.UploadedImage;
import io.seckill.domain.crypto.Sha256;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Validation;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.redis.client.Command;
import jakarta.inject.Singleton;
import java.util.List;

/** Stores images in Postgres, and their names in Redis. Its methods block. */
@Singleton
final class ImageService {
  private static final int MAX_IMAGE_BYTES = 2 << 20;
  private static final int MAX_NAMES_PER_COMMAND = 1000;

  private final RedisClient redis;

  ImageService(RedisClient redis) {
    this.redis = redis;
  }

  /** Returns the image's name. Idempotent, since the name is a digest of {@code content}. */
  String saveImage(byte[] content) {
    if (content.length > MAX_IMAGE_BYTES) {
      throw ErrorCode.TOO_LARGE
          .withDetail("A picture may be up to 2 MB, but this one has " + content.length + " bytes")
          .toException();
    }
    String name =
        Sha256.digestToHex(content).substring(0, 32)
            + ImageFormat.detectFormat(content).getExtension();
    QuarkusTransaction.requiringNew()
        .run(
            () ->
                ImageEntity.getEntityManager()
                    .createNativeQuery(
                        "insert into inventory.image values (?1, ?2) on conflict do nothing")
                    .setParameter(1, name)
                    .setParameter(2, content)
                    .executeUpdate());
    addNamesToRedis(List.of(name));
    return name;
  }

  UploadedImage getImage(String name) {
    ImageEntity image = Validation.isId(name) ? ImageEntity.findById(name) : null;
    if (image == null) {
      throw ErrorCode.NOT_FOUND.withDetail("No such picture").toException();
    }
    return new UploadedImage(ImageFormat.detectFormat(image.content).mediaType, image.content);
  }

  @Scheduled(identity = "image-index-repair", every = "5s", concurrentExecution = SKIP)
  @RunOnVirtualThread
  void restoreMissingNames() {
    long indexedCount = Futures.await(redis.send(Command.SCARD, UploadedImage.NAMES_KEY)).toLong();
    List<String> names =
        QuarkusTransaction.requiringNew()
            .call(
                () ->
                    ImageEntity.count() == indexedCount
                        ? List.of()
                        : ImageEntity.getEntityManager()
                            .createQuery("select name from Image", String.class)
                            .getResultList());
    for (int fromIndex = 0; fromIndex < names.size(); fromIndex += MAX_NAMES_PER_COMMAND) {
      addNamesToRedis(
          names.subList(fromIndex, Math.min(fromIndex + MAX_NAMES_PER_COMMAND, names.size())));
    }
  }

  private void addNamesToRedis(List<String> names) {
    Futures.await(
        redis.send(
            RedisClient.appendArguments(
                RedisClient.buildRequest(Command.SADD, UploadedImage.NAMES_KEY), names)));
  }
}
