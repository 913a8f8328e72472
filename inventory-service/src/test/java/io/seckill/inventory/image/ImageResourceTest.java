package io.seckill.inventory.image;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import io.seckill.domain.admin.UploadedImage;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.json.Json;
import io.seckill.inventory.InventoryTestBase;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ImageResourceTest extends InventoryTestBase {
  @Test
  void storesAnImageUnderItsDigest() {
    byte[] content = ("GIF89a" + sku).getBytes(UTF_8);
    String url = assertStatus(uploadImage(content), 201).path("url");
    assertThat(uploadImage(content).<String>path("url")).isEqualTo(url).endsWith(".gif");
    UploadedImage image =
        Json.read(createRequest().get("/internal" + url).asByteArray(), UploadedImage.class);
    assertThat(image.mediaType()).isEqualTo("image/gif");
    assertThat(image.content()).isEqualTo(content);
    assertThat(
            Futures.await(
                    redis.send(
                        Command.SISMEMBER,
                        UploadedImage.NAMES_KEY,
                        url.substring(UploadedImage.PATH_PREFIX.length())))
                .toBoolean())
        .isTrue();
  }

  @Test
  void rejectsAnUnknownFormatAndAnOversizedImage() {
    assertRejected(uploadImage("text".getBytes(UTF_8)), ErrorCode.UNSUPPORTED_MEDIA_TYPE);
    assertRejected(uploadImage(new byte[(2 << 20) + 1]), ErrorCode.TOO_LARGE);
  }

  private static Response uploadImage(byte[] content) {
    return createRequest()
        .contentType("application/octet-stream")
        .body(content)
        .post("/api/admin/pictures");
  }
}
