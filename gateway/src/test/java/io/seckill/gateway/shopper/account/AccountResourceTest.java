package io.seckill.gateway.shopper.account;

import static io.vertx.redis.client.Command.EXISTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;

import io.quarkus.mailer.MockMailbox;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import io.seckill.domain.shopper.Account;
import io.seckill.gateway.GatewayGoldenValues;
import io.seckill.gateway.GatewayTestBase;
import io.seckill.runtime.concurrent.Deadline;
import io.seckill.runtime.concurrent.Futures;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
@SuppressWarnings("NullAway.Init") // Quarkus injects the fields.
class AccountResourceTest extends GatewayTestBase {
  private static final String PASSWORD = "correct horse";
  private static final String SESSION_COOKIE = "seckill_session";

  @Inject MockMailbox mailbox;
  @Inject AccountRepository repository;
  @Inject SignInThrottle throttle;

  private final String email = generateId("shopper") + "@example.com";

  @Test
  void createsAConfirmedAccountThroughASingleUseLink() {
    String linkToken = requestLinkToken();

    resetPassword(linkToken)
        .then()
        .statusCode(200)
        .body("email", equalTo(email), "kind", equalTo("confirmed"));
    resetPassword(linkToken).then().statusCode(422).body("field", equalTo("token"));
    signIn(email, PASSWORD).then().statusCode(200);
    signIn(email, "wrong password").then().statusCode(401);
  }

  @Test
  void revokesTheSessionOnSignOut() {
    String cookie = createSessionCookie();
    givenSession(cookie).get("/api/account").then().statusCode(200).body("email", equalTo(email));

    givenSession(cookie).delete("/api/account/session").then().statusCode(204);

    givenSession(cookie).get("/api/account").then().statusCode(401);
  }

  @Test
  void revokesEarlierSessionsOnAPasswordChange() {
    String previousCookie = createSessionCookie();

    String newCookie =
        givenSession(previousCookie)
            .body(Map.of("password", PASSWORD, "newPassword", "another password"))
            .post("/api/account/password")
            .then()
            .statusCode(200)
            .extract()
            .cookie(SESSION_COOKIE);

    givenSession(previousCookie).get("/api/account").then().statusCode(401);
    givenSession(newCookie).get("/api/account").then().statusCode(200);
  }

  @Test
  void checksCsrfHeaderThenSessionThenBody() {
    String cookie = createSessionCookie();

    givenAnonymous().body("not JSON").post("/api/account/password").then().statusCode(403);
    givenSession("invalid").body("not JSON").post("/api/account/password").then().statusCode(401);
    givenSession(cookie).body("not JSON").post("/api/account/password").then().statusCode(400);
  }

  @Test
  void requiresTheCsrfHeaderWithACookieOnOtherRoutes() {
    givenAnonymous()
        .cookie(SESSION_COOKIE, createSessionCookie())
        .put("/api/follows?brand=Acme")
        .then()
        .statusCode(403)
        .body("detail", equalTo("This request needs the header Seckill-Csrf: 1"));
  }

  @ParameterizedTest
  @CsvSource({
    "' ', email must not be blank",
    "ann, email must be an e-mail address in ASCII",
    "zoë@example.com, email must be an e-mail address in ASCII"
  })
  void reportsAnInvalidEmailBeforeAnInvalidPassword(String invalidEmail, String expectedDetail) {
    signIn(invalidEmail, "").then().statusCode(422).body("detail", equalTo(expectedDetail));
  }

  @Test
  void acceptsAReleasedPasswordHashAndLink() {
    Account account =
        new Account(
            "account:ann",
            "ann@example.com",
            false,
            GatewayGoldenValues.getValue("password-hash"),
            "00112233aabbccdd",
            0);
    repository.updateAccount(account.getLoginId(), stored -> account);
    signIn(account.email(), PASSWORD).then().statusCode(200).body("kind", equalTo("unconfirmed"));

    resetPassword(GatewayGoldenValues.getValue("password-link-token"))
        .then()
        .statusCode(200)
        .body("shopper", equalTo("account:ann"), "kind", equalTo("confirmed"));
  }

  @Test
  void countsMailsUnderTheReleasedKeys() {
    throttle.enforceMailLimits("192.0.2.1", "login-id");

    Object[] keys =
        List.of(GatewayGoldenValues.getValue("mail-throttle-keys").split(" ", -1)).toArray();
    assertThat(Futures.await(redis.send(EXISTS, keys)).toInteger()).isEqualTo(2);
  }

  private String requestLinkToken() {
    givenCsrfHeader().body(Map.of("email", email)).post("/api/account").then().statusCode(202);
    assertThat(
            Deadline.after(Duration.ofSeconds(10))
                .waitUntil(Duration.ofMillis(10), () -> !mailbox.getMailsSentTo(email).isEmpty()))
        .isTrue();
    return mailbox
        .getMailsSentTo(email)
        .getFirst()
        .getText()
        .replaceFirst("(?s).*#reset=(\\S+).*", "$1");
  }

  private String createSessionCookie() {
    return resetPassword(requestLinkToken())
        .then()
        .statusCode(200)
        .extract()
        .cookie(SESSION_COOKIE);
  }

  private static Response resetPassword(String linkToken) {
    return givenCsrfHeader()
        .body(Map.of("token", linkToken, "password", PASSWORD))
        .post("/api/account/reset");
  }

  private static Response signIn(String accountEmail, String password) {
    return givenCsrfHeader()
        .body(Map.of("email", accountEmail, "password", password))
        .post("/api/account/session");
  }

  private static RequestSpecification givenSession(String cookie) {
    return givenCsrfHeader().cookie(SESSION_COOKIE, cookie);
  }

  private static RequestSpecification givenCsrfHeader() {
    return givenAnonymous().header("Seckill-Csrf", "1");
  }
}
