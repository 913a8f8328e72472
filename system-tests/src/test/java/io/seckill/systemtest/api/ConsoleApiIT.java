package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ApiClient;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.SaleClient;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The API that the console uses: operators, the audit log, images and the readiness check. */
final class ConsoleApiIT extends AbstractSharedStackTest {
  private static final String SESSION_PATH = "/api/admin/session";

  private final String operatorName = OperatorClient.createUniqueId("Zoë");

  @Test
  void rejectsTheKeyAndSessionOfADeletedOperator() {
    ApiResponse creationResponse = addOperator();
    ApiClient keyClient =
        operator.createAnonymousClient().withToken(creationResponse.getField("key"));
    ApiClient cookieClient = signIn(keyClient);
    assertThat(List.of(keyClient, cookieClient))
        .allSatisfy(
            client ->
                assertThat(client.send("GET " + SESSION_PATH).getField("name"))
                    .isEqualTo(operatorName));
    assertThat(addOperator().getOutcome()).isEqualTo("409 already-exists");
    assertThat(operator.listAll("/api/admin/operators").toString())
        .contains(operatorName)
        .doesNotContain(creationResponse.getField("key"));

    admin.send("DELETE /api/admin/operators/" + creationResponse.getField("id")).requireSuccess();

    assertThat(List.of(keyClient, cookieClient))
        .allSatisfy(
            client -> assertThat(client.send("GET /api/admin/products").status()).isEqualTo(401));
    assertThat(addOperator().status()).isEqualTo(201);
  }

  @Test
  void requiresTheCsrfHeaderAndRejectsSessionRenewalByCookie() {
    assertThat(admin.send("POST " + SESSION_PATH).getHeader("set-cookie"))
        .containsIgnoringCase("HttpOnly")
        .contains("SameSite=Strict");
    ApiClient withoutCsrfHeader = signIn(admin);
    ApiClient withCsrfHeader = withoutCsrfHeader.withHeader("Seckill-Csrf", "1");

    assertThat(withoutCsrfHeader.send("DELETE " + SESSION_PATH).getOutcome())
        .isEqualTo("403 forbidden");
    assertThat(withCsrfHeader.send("POST " + SESSION_PATH).status()).isEqualTo(401);
    assertThat(withCsrfHeader.send("DELETE " + SESSION_PATH).status()).isEqualTo(204);
    assertThat(withCsrfHeader.send("GET " + SESSION_PATH).status()).isEqualTo(401);
  }

  @ParameterizedTest
  @CsvSource({
    "admin/operators, 403 forbidden",
    "admin//operators/, 403 forbidden",
    "admin/%6Fperators, 403 forbidden",
    "admin/x/../operators, 403 forbidden",
    "admin/operators;x, 400 malformed",
    "admin/;x/operators, 400 malformed",
    "admin/;x/../operators, 403 forbidden",
    "admin/shopper-tokens, 403 forbidden",
    "admin/shopper%2Dtokens, 403 forbidden",
    "admin;x/shopper-tokens, 401 unauthorized"
  })
  void requiresTheAdminTokenToIssueCredentials(String path, String expectedOutcome) {
    Object body =
        path.contains("shopper")
            ? Map.of("shoppers", List.of("a"))
            : Map.of("name", operatorName + "2");
    ApiClient operatorClient =
        operator.createAnonymousClient().withToken(addOperator().getField("key"));

    assertThat(operatorClient.send("POST /api/" + path, body).getOutcome())
        .isEqualTo(expectedOutcome);
    assertThat(operator.listAll("/api/admin/operators").toString())
        .doesNotContain(operatorName + "2");
  }

  @Test
  void logsPersonalDataRequestsWithUnnormalizedPaths() {
    ApiClient operatorClient =
        operator.createAnonymousClient().withToken(addOperator().getField("key"));
    List<String> routes =
        List.of(
            "GET audience.csv;x?all=liked:A",
            "GET account;x?email=a@shop.example",
            "GET shoppers;x/" + ann.id(),
            "DELETE ;x/shoppers/" + ann.id());

    assertThat(routes)
        .extracting(route -> operatorClient.send(route.replace(" ", " /api/admin/")).getOutcome())
        .containsOnly("400 malformed");
    operatorClient.send("GET /api/admin/x/..//%73hoppers/" + ann.id() + "%3B/").requireSuccess();

    waitUntilAsserted(
        () ->
            assertThat(readAuditLog())
                .containsExactly(
                    "GET shoppers/* 200",
                    "DELETE shoppers/* 400",
                    "GET shoppers/* 400",
                    "GET account 400",
                    "GET audience.csv 400"));
  }

  @Test
  void logsChangesExportsAndRejectionsWithoutShopperIds() throws Exception {
    ApiClient operatorClient =
        operator.createAnonymousClient().withToken(addOperator().getField("key"));
    SaleClient sale = openSale(1, 1);
    operatorClient.send("GET " + sale.getAdminPath()).requireSuccess();
    operatorClient.send("POST " + sale.getAdminPath() + "/pause").requireSuccess();
    operatorClient.send("PATCH " + sale.getAdminPath(), Map.of("endsAt", "soon"));
    int exportStatus = operatorClient.send("GET " + sale.getAdminPath() + "/orders.csv").status();
    int erasureStatus = operatorClient.send("DELETE /api/admin/shoppers/" + ann.id()).status();

    String path = "sales/" + sale.id();
    waitUntilAsserted(
        () ->
            assertThat(readAuditLog())
                .containsExactly(
                    "DELETE shoppers/* " + erasureStatus,
                    "GET " + path + "/orders.csv " + exportStatus,
                    "PATCH " + path + " 422",
                    "POST " + path + "/pause 200"));
  }

  @Test
  void servesAnImageWithItsContentTypeInASandbox() {
    String svg =
        "<?xml version=\"1.0\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\"><title>"
            + operatorName
            + "</title></svg>";
    String url = uploadImage(svg).getField("url");
    ApiResponse imageResponse = operator.createAnonymousClient().send("GET " + url);

    assertThat(uploadImage(svg).getField("url")).isEqualTo(url);
    assertThat(imageResponse.text()).isEqualTo(svg);
    assertThat(imageResponse.getHeader("content-type")).isEqualTo("image/svg+xml");
    assertThat(imageResponse.getHeader("content-security-policy")).contains("sandbox");
    assertThat(operator.createAnonymousClient().send("GET /pictures/none.png").getOutcome())
        .isEqualTo("404 not-found");
    assertThat(uploadImage("<html><script></script></html>").status()).isEqualTo(415);
    assertThat(uploadImage("").status()).isEqualTo(415);
    assertThat(uploadImage("GIF89a" + " ".repeat(2 << 20)).getOutcome()).isEqualTo("413 too-large");
  }

  @Test
  void reportsAScheduledSaleAsReady() {
    SaleClient sale =
        createSale(
            List.of(operator.createItem(1, 1)),
            Map.of("startsAt", Instant.now().plusSeconds(600).toString()));

    waitUntilAsserted(
        () ->
            assertThat(admin.send("GET " + sale.getAdminPath() + "/readiness").text())
                .contains("\"ready\":true"));
    assertThat(admin.send("GET /api/admin/sales/none/readiness").status()).isEqualTo(404);
    assertThat(admin.send("GET " + sale.getAdminPath() + "/live?seconds=901").getOutcome())
        .isEqualTo("422 invalid");
    assertThat(
            operator.createAnonymousClient().send("GET " + sale.getAdminPath() + "/live").status())
        .isEqualTo(401);
  }

  /** Returns the audit log entries of {@link #operatorName}, newest first. */
  private List<String> readAuditLog() {
    return operator.listAll("/api/admin/actions").stream()
        .filter(action -> action.path("operator").asText().equals(operatorName))
        .map(
            action ->
                String.join(
                    " ",
                    action.path("method").asText(),
                    action.path("path").asText(),
                    action.path("status").asText()))
        .toList();
  }

  private ApiResponse addOperator() {
    return admin.send("POST /api/admin/operators", Map.of("name", operatorName));
  }

  private ApiClient signIn(ApiClient keyClient) {
    return operator
        .createAnonymousClient()
        .withHeader(
            "Cookie",
            keyClient
                .send("POST " + SESSION_PATH)
                .requireSuccess()
                .getHeader("set-cookie")
                .replaceFirst(";.*", ""));
  }

  private ApiResponse uploadImage(String content) {
    return admin.send("POST /api/admin/pictures", content);
  }
}
