package io.seckill.gateway.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import io.seckill.gateway.GatewayTestBase;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class BodyBufferingHandlerTest extends GatewayTestBase {
  /** More than the 256 carrier threads that the JDK starts at most. */
  private static final int SLOW_UPLOAD_COUNT = 300;

  private static final String REQUEST_LINE =
      "POST /api/payments/webhook HTTP/1.1\r\nHost: shop\r\n";

  @Test
  void slowUploadsDoNotBlockOtherRoutes() throws IOException {
    List<Socket> uploads = new ArrayList<>();
    try {
      for (int i = 0; i < SLOW_UPLOAD_COUNT; i++) {
        uploads.add(openRequest(REQUEST_LINE + "Content-Length: 2\r\n\r\n{"));
      }

      // The requests are sequential, so the later ones follow the dispatch of every upload.
      for (int i = 0; i < 10; i++) {
        givenShopper(generateId("shopper")).get("/api/addresses").then().statusCode(200);
      }
    } finally {
      for (Socket upload : uploads) {
        upload.close();
      }
    }
  }

  @Test
  void rejectsAChunkedBodyAsSoonAsItExceedsTheLimit() throws IOException {
    int size = (64 << 10) + 1;
    String firstChunk = Integer.toHexString(size) + "\r\n" + " ".repeat(size) + "\r\n";

    try (Socket upload =
        openRequest(REQUEST_LINE + "Transfer-Encoding: chunked\r\n\r\n" + firstChunk)) {
      assertThat(
              new BufferedReader(new InputStreamReader(upload.getInputStream(), UTF_8)).readLine())
          .startsWith("HTTP/1.1 413");
    }
  }

  private static Socket openRequest(String partialRequest) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), RestAssured.port);
    socket.setSoTimeout(30_000);
    socket.getOutputStream().write(partialRequest.getBytes(UTF_8));
    return socket;
  }
}
