package io.seckill.systemtest.support;

import io.seckill.harness.ApiClient;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One browser's session with an account: stores cookies and sends the CSRF header. */
public final class AccountSession {
  public static final String PASSWORD = "correct horse battery";

  public final String email;
  private final ApiClient gateway;
  private final Map<String, String> cookies = new TreeMap<>();

  public AccountSession(ApiClient gateway, String email) {
    this.gateway = gateway.withHeader("Seckill-Csrf", "1");
    this.email = email;
  }

  /** Uses a unique e-mail address. */
  public AccountSession(ApiClient gateway) {
    this(gateway, OperatorClient.createUniqueId("ann") + "@shop.example");
  }

  /**
   * Registers and signs in. {@code gateway} must have no mailer, or the account needs a mailed
   * link.
   */
  public static AccountSession registerAndSignIn(ApiClient gateway) {
    AccountSession session = new AccountSession(gateway);
    session.registerAccount(PASSWORD).requireSuccess();
    session.signIn(PASSWORD).requireSuccess();
    return session;
  }

  /** Returns a session for the same e-mail address, without cookies. */
  public AccountSession createSecondDevice() {
    return new AccountSession(gateway, email);
  }

  /** Returns the session cookie as {@code name=value}, or an empty string. */
  public String getSessionCookie() {
    return cookies.getOrDefault("seckill_session", "");
  }

  /** Returns a client with a copy of the current cookies; later responses do not update it. */
  public ApiClient getClient() {
    return gateway.withHeader("Cookie", String.join("; ", cookies.values()));
  }

  public ApiResponse registerAccount(String password) {
    return sendRequest("POST /api/account", Map.of("email", email, "password", password));
  }

  public ApiResponse signIn(String password) {
    return sendRequest("POST /api/account/session", Map.of("email", email, "password", password));
  }

  public ApiResponse sendRequest(String route, Object body) {
    ApiResponse response = getClient().send(route, body);
    for (String setCookieHeader : response.headers().getOrDefault("set-cookie", List.of())) {
      cookies.put(setCookieHeader.split("=", 2)[0], setCookieHeader.split(";", 2)[0]);
    }
    return response;
  }
}
