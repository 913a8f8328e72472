package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ApiClient;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.SaleClient;
import io.seckill.harness.ShopperClient;
import io.seckill.systemtest.support.AccountSession;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SecondGatewayExtension.class)
final class AccountApiIT extends AbstractSharedStackTest {
  private static final String GET_ACCOUNT = "GET /api/account";

  @Test
  void acceptsTheSessionCookieOnlyWithTheCsrfHeader() throws Exception {
    SaleClient sale = openSale(2, 2);
    AccountSession session = new AccountSession(operator.createAnonymousClient());
    assertThat(session.registerAccount(AccountSession.PASSWORD).status()).isEqualTo(202);
    ApiResponse signedIn = session.signIn(AccountSession.PASSWORD).requireSuccess();
    assertThat(signedIn.getHeader("set-cookie"))
        .containsIgnoringCase("HttpOnly")
        .contains("SameSite=Lax");
    assertThat(signedIn.getField("kind")).isEqualTo("unconfirmed");

    ApiClient withoutCsrfHeader =
        operator.createAnonymousClient().withHeader("Cookie", session.getSessionCookie());
    assertThat(new ShopperClient("", withoutCsrfHeader).placeOrder(sale, 1).getOutcome())
        .isEqualTo("403 forbidden");
    assertThat(withoutCsrfHeader.send("DELETE /api/account/session").getOutcome())
        .isEqualTo("403 forbidden");
    assertThat(
            operator
                .createAnonymousClient()
                .send(
                    "POST /api/account/session",
                    Map.of("email", session.email, "password", AccountSession.PASSWORD))
                .getOutcome())
        .isEqualTo("403 forbidden");
    ApiResponse preflight =
        operator
            .createAnonymousClient()
            .withHeader("Origin", "https://other.example")
            .withHeader("Access-Control-Request-Method", "POST")
            .send("OPTIONS /api/account/session");
    assertThat(preflight.getHeader("access-control-allow-origin")).isEmpty();

    new ShopperClient("", session.getClient()).buyOneUnit(sale);
    assertThat(sale.exportRows())
        .singleElement()
        .satisfies(row -> assertThat(row.get("shopper")).isEqualTo(signedIn.getField("shopper")));
  }

  @Test
  void hidesAnAccountsOrderFromAMintedTokenWithTheSameId() throws Exception {
    AccountSession session = AccountSession.registerAndSignIn(operator.createAnonymousClient());
    String orderId = new ShopperClient("", session.getClient()).buyOneUnit(openSale(1, 1));

    ShopperClient mintedWithSameId =
        operator
            .signIn(List.of(session.getClient().send(GET_ACCOUNT).getField("shopper")))
            .getFirst();
    assertThat(mintedWithSameId.getOrder(orderId).status()).isEqualTo(404);
  }

  @Test
  void acceptsADuplicateRegistrationWithoutChangingThePassword() {
    AccountSession owner = AccountSession.registerAndSignIn(operator.createAnonymousClient());
    AccountSession otherSession =
        new AccountSession(operator.createAnonymousClient(), owner.email.toUpperCase(Locale.ROOT));

    ApiResponse duplicateRegistration = otherSession.registerAccount("another password");
    assertThat(
            List.of(
                duplicateRegistration.status(),
                duplicateRegistration.text(),
                otherSession.getSessionCookie()))
        .containsExactly(202, "", "");
    ApiResponse failedSignIn = otherSession.signIn("another password");
    assertThat(failedSignIn.getOutcome()).isEqualTo("401 unauthorized");
    assertThat(
            new AccountSession(operator.createAnonymousClient()).signIn("another password").text())
        .isEqualTo(failedSignIn.text());
    assertThat(otherSession.signIn(AccountSession.PASSWORD).getField("email"))
        .isEqualTo(owner.email);
  }

  @Test
  void revokesASignedOutSessionOnEveryGateway() {
    AccountSession session = AccountSession.registerAndSignIn(operator.createAnonymousClient());
    AccountSession secondDevice = session.createSecondDevice();
    secondDevice.signIn(AccountSession.PASSWORD).requireSuccess();
    ApiClient copiedCookieClient = session.getClient();
    ApiClient secondGatewayClient = createSecondGatewayClient(session);
    secondGatewayClient.send("GET /api/likes").requireSuccess();

    assertThat(
            session
                .sendRequest("DELETE /api/account/session", "")
                .requireSuccess()
                .getHeader("set-cookie"))
        .contains("Max-Age=0");

    assertThat(copiedCookieClient.send("GET /api/likes").status()).isEqualTo(401);
    waitUntilAsserted(
        () -> assertThat(secondGatewayClient.send("GET /api/likes").status()).isEqualTo(401));
    secondDevice.getClient().send(GET_ACCOUNT).requireSuccess();
  }

  @Test
  void revokesOtherSessionsOnPasswordChangeOrGlobalSignOut() {
    AccountSession session = AccountSession.registerAndSignIn(operator.createAnonymousClient());
    ApiClient oldSessionClient = session.getClient();
    assertThat(
            session
                .sendRequest(
                    "POST /api/account/password",
                    Map.of("password", "a wrong one", "newPassword", "a better password"))
                .status())
        .isEqualTo(401);
    session
        .sendRequest(
            "POST /api/account/password",
            Map.of("password", AccountSession.PASSWORD, "newPassword", "a better password"))
        .requireSuccess();
    assertThat(oldSessionClient.send("GET /api/likes").status()).isEqualTo(401);

    AccountSession secondDevice = session.createSecondDevice();
    assertThat(secondDevice.signIn(AccountSession.PASSWORD).status()).isEqualTo(401);
    secondDevice.signIn("a better password").requireSuccess();
    session.sendRequest("DELETE /api/account/session?everywhere=true", "").requireSuccess();
    assertThat(secondDevice.getClient().send("GET /api/likes").status()).isEqualTo(401);
  }

  @Test
  void rejectsAModifiedCookieAndATokenOfTheWrongType() {
    String[] cookie =
        AccountSession.registerAndSignIn(operator.createAnonymousClient())
            .getSessionCookie()
            .split("=", 2);
    String mintedToken = ann.api().headers().get("Authorization").substring("Bearer ".length());

    for (String value : List.of("9" + cookie[1], cookie[1] + "A", mintedToken, "..", "")) {
      assertThat(
              operator
                  .createAnonymousClient()
                  .withHeader("Cookie", cookie[0] + "=" + value)
                  .send(GET_ACCOUNT)
                  .status())
          .isEqualTo(401);
    }
    assertThat(operator.createAnonymousClient().withToken(cookie[1]).send(GET_ACCOUNT).status())
        .isEqualTo(401);
  }

  @Test
  void rateLimitsAClientAfterTenFailedSignInsButNotAKnownDevice() {
    AccountSession owner = AccountSession.registerAndSignIn(operator.createAnonymousClient());

    assertThat(
            countOutcomes(
                sendConcurrently(14, i -> owner.createSecondDevice().signIn("guess " + i))))
        .isEqualTo(Map.of("401 unauthorized", 10L, "429 rate-limited", 4L));

    ApiClient secondGateway = SecondGatewayExtension.getFixture().client();
    ApiResponse rateLimited =
        new AccountSession(secondGateway, owner.email).signIn(AccountSession.PASSWORD);
    assertThat(rateLimited.status()).isEqualTo(429);
    assertThat(Long.parseLong(rateLimited.getHeader("retry-after"))).isBetween(1L, 900L);
    new AccountSession(secondGateway.withHeader("X-Forwarded-For", "192.0.2.7"), owner.email)
        .signIn(AccountSession.PASSWORD)
        .requireSuccess();

    // At the rate-limited IP address, only a device cookie of this account is exempt.
    owner.sendRequest("DELETE /api/account/session", "").requireSuccess();
    owner.signIn(AccountSession.PASSWORD).requireSuccess();
    assertThat(
            AccountSession.registerAndSignIn(operator.createAnonymousClient())
                .sendRequest(
                    "POST /api/account/session",
                    Map.of("email", owner.email, "password", AccountSession.PASSWORD))
                .status())
        .isEqualTo(429);
  }

  @Test
  void namesTheInvalidFieldOfARegistration() {
    for (String email :
        List.of(
            "ann",
            "a@b.example\r\nBcc: c@d.example",
            "Ann <a@b.example>",
            "a@b.example, c@d.example",
            "\u212Aim@b.example")) {
      assertThat(
              new AccountSession(operator.createAnonymousClient(), email)
                  .registerAccount(AccountSession.PASSWORD)
                  .getField("field"))
          .isEqualTo("email");
    }
    for (String password : List.of("short", "x".repeat(257))) {
      assertThat(
              new AccountSession(operator.createAnonymousClient())
                  .registerAccount(password)
                  .getField("field"))
          .isEqualTo("password");
    }
    assertThat(
            new AccountSession(operator.createAnonymousClient())
                .sendRequest("POST /api/account/reset-mail", Map.of("email", "a@b.example"))
                .getOutcome())
        .isEqualTo("409 conflict");
  }

  private static ApiClient createSecondGatewayClient(AccountSession session) {
    return SecondGatewayExtension.getFixture()
        .client()
        .withHeader("Cookie", "__Host-" + session.getSessionCookie());
  }
}
