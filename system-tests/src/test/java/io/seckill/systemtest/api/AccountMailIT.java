package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ApiClient;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.SaleClient;
import io.seckill.harness.ShopperClient;
import io.seckill.systemtest.support.AccountSession;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SecondGatewayExtension.class)
final class AccountMailIT extends AbstractSharedStackTest {
  private static final Pattern RESET_LINK =
      Pattern.compile(
          Pattern.quote(SecondGatewayExtension.PUBLIC_URL + "/account#reset=") + "(\\S+)");

  private final ApiClient gateway = SecondGatewayExtension.getFixture().client();

  @Test
  void activatesAnAccountOnlyThroughTheMailedLink() throws Exception {
    AccountSession session = new AccountSession(gateway);
    assertThat(session.registerAccount("a stranger's choice").status()).isEqualTo(202);
    // A successful sign-in would reveal that the e-mail address had no account.
    assertThat(session.signIn("a stranger's choice").status()).isEqualTo(401);

    ApiResponse signedIn =
        resetPassword(session, awaitToken(session), AccountSession.PASSWORD).requireSuccess();

    assertThat(signedIn.getField("kind")).isEqualTo("confirmed");
    assertThat(signedIn.getHeader("set-cookie"))
        .startsWith("__Host-seckill_session=")
        .contains("Secure");
    assertThat(session.getClient().send("GET /api/account").requireSuccess().getField("email"))
        .isEqualTo(session.email);
    new AccountSession(operator.createAnonymousClient(), session.email)
        .signIn(AccountSession.PASSWORD)
        .requireSuccess();
  }

  @Test
  void confirmsTheAddressAndRevokesSessionsWithASingleUseLink() throws Exception {
    SaleClient sale = openSale(1, 1, Map.of("audience", "confirmed"));
    AccountSession oldSession = AccountSession.registerAndSignIn(operator.createAnonymousClient());
    String shopperId = oldSession.getClient().send("GET /api/account").getField("shopper");
    assertThat(
            new ShopperClient(shopperId, oldSession.getClient()).placeOrder(sale, 1).getOutcome())
        .isEqualTo("403 not-eligible");
    AccountSession session = new AccountSession(gateway, oldSession.email);
    requestResetLink(session).requireSuccess();
    String token = awaitToken(session);

    assertThat(resetPassword(session, "9" + token, "a better password").getField("field"))
        .isEqualTo("token");
    assertThat(
            resetPassword(session, token, "a better password").requireSuccess().getField("shopper"))
        .isEqualTo(shopperId);

    new ShopperClient(shopperId, session.getClient()).buyOneUnit(sale);
    assertThat(
            new ShopperClient(shopperId, session.getClient())
                .placeOrder(openSale(1, 1, Map.of("audience", "own")), 1)
                .getOutcome())
        .isEqualTo("403 not-eligible");
    assertThat(
            resetPassword(session.createSecondDevice(), token, "a third password")
                .getField("field"))
        .isEqualTo("token");
    assertThat(oldSession.createSecondDevice().signIn(AccountSession.PASSWORD).status())
        .isEqualTo(401);
    waitUntilAsserted(
        () -> assertThat(oldSession.getClient().send("GET /api/likes").status()).isEqualTo(401));
  }

  @Test
  void limitsMailsToFivePerHourWithOrWithoutAnAccount() {
    for (String email :
        List.of(
            AccountSession.registerAndSignIn(operator.createAnonymousClient()).email,
            new AccountSession(gateway).email)) {
      assertThat(
              countOutcomes(
                  sendConcurrently(7, i -> requestResetLink(new AccountSession(gateway, email)))))
          .isEqualTo(Map.of("202", 5L, "429 rate-limited", 2L));
      waitUntilAsserted(() -> assertThat(findMailBodies(email)).hasSize(5));
    }
  }

  private static ApiResponse requestResetLink(AccountSession session) {
    return session.sendRequest("POST /api/account/reset-mail", Map.of("email", session.email));
  }

  private static ApiResponse resetPassword(AccountSession session, String token, String password) {
    return session.sendRequest(
        "POST /api/account/reset", Map.of("token", token, "password", password));
  }

  private static String awaitToken(AccountSession session) throws IOException, MessagingException {
    waitUntilAsserted(() -> assertThat(findMailBodies(session.email)).hasSize(1));
    return RESET_LINK
        .matcher(findMailBodies(session.email).getFirst())
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  private static synchronized List<String> findMailBodies(String email)
      throws IOException, MessagingException {
    List<String> bodies = new ArrayList<>();
    for (MimeMessage message :
        SecondGatewayExtension.getFixture().mailServer().getReceivedMessages()) {
      if (message.getHeader("To", ",").equals(email)) {
        bodies.add(message.getContent().toString());
      }
    }
    return bodies;
  }
}
