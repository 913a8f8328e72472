package io.seckill.gateway.web;

import static io.vertx.redis.client.Command.SADD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;

import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.admin.UploadedImage;
import io.seckill.gateway.GatewayTestBase;
import io.seckill.gateway.sale.LiveSaleFixture;
import io.seckill.runtime.concurrent.Futures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class WebRoutesTest extends GatewayTestBase {
  @Test
  void servesASalePageWithItsNameAndAContentSecurityPolicy() {
    givenAnonymous()
        .get("/sales/" + new LiveSaleFixture(redis).getId())
        .then()
        .statusCode(200)
        .header("Content-Security-Policy", containsString("default-src 'none'"))
        .body(containsString("Test sale"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"/unknown", "/sales/unknown"})
  void doesNotCacheAnUnknownPage(String path) {
    givenAnonymous().get(path).then().statusCode(404).header("Cache-Control", "no-store");
  }

  @Test
  void cachesAnAssetOnlyUnderTheCurrentVersion() {
    String themePath =
        givenAnonymous()
            .get("/")
            .asString()
            .replaceFirst("(?s).*\"(/assets/\\w+/theme\\.css)\".*", "$1");

    givenAnonymous()
        .get(themePath)
        .then()
        .statusCode(200)
        .header("Cache-Control", StaticAsset.IMMUTABLE_CACHE_CONTROL)
        .body(containsString("#c8371a"), containsString("#ffffff"));
    givenAnonymous()
        .get("/assets/other/theme.css")
        .then()
        .statusCode(200)
        .header("Cache-Control", "no-store");
  }

  @Test
  void fetchesAnImageOnceAndOnlyIfItsNameIsKnown() {
    String name = generateId("image") + ".png";
    String internalPath = "/internal/pictures/" + name;
    byte[] content = {1, 2, 3};
    inventoryService.stubRoute(
        "GET", internalPath, request -> new UploadedImage("image/png", content));
    givenAnonymous().get(UploadedImage.PATH_PREFIX + name).then().statusCode(404);
    Futures.await(redis.send(SADD, UploadedImage.NAMES_KEY, name));

    for (int i = 0; i < 2; i++) {
      assertThat(
              givenAnonymous()
                  .get(UploadedImage.PATH_PREFIX + name)
                  .then()
                  .contentType("image/png")
                  .extract()
                  .asByteArray())
          .isEqualTo(content);
    }

    assertThat(inventoryService.getRequests(internalPath)).hasSize(1);
  }
}
