package io.seckill.gateway.shopper.account;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.quarkus.mailer.Mail;
import io.quarkus.mailer.reactive.ReactiveMailer;
import io.quarkus.mailer.runtime.MailerRuntimeConfig;
import io.quarkus.mailer.runtime.Mailers;
import io.quarkus.mailer.runtime.MailersRuntimeConfig;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.json.Json;
import io.seckill.domain.shopper.Account;
import io.seckill.gateway.auth.HmacTokenSigner;
import io.seckill.gateway.config.GatewayConfig;
import jakarta.inject.Singleton;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Mails and verifies the links with which the owner of an e-mail address sets a password. Sending
 * is asynchronous, so neither the SMTP latency nor its result reveals anything. Thread-safe.
 */
@Startup
@Singleton
final class PasswordLinkMailer {
  static final Rejection INVALID_TOKEN =
      Rejection.ofInvalidField("token", "is wrong, used or expired; ask for a new link");

  private static final Logger LOG = Logger.getLogger(PasswordLinkMailer.class);
  private static final Duration LINK_TTL = Duration.ofHours(1);
  private static final int MAX_PENDING_MAILS = 1000;

  /**
   * The signed content of a link.
   *
   * @param securityStamp empty if there was no account; using the link changes it, so a link works
   *     once
   */
  record PasswordLink(String email, @JsonProperty("stamp") String securityStamp) {
    boolean isValidFor(Optional<Account> account) {
      return securityStamp.equals(account.map(Account::securityStamp).orElse(""));
    }
  }

  private final ReactiveMailer mailer;
  private final Clock clock;
  private final HmacTokenSigner signer;
  private final Semaphore pendingMailPermits = new Semaphore(MAX_PENDING_MAILS);

  /** Null if mail is disabled. Never taken from the Host header, which the client controls. */
  private final @Nullable String shopUrl;

  PasswordLinkMailer(
      ReactiveMailer mailer, GatewayConfig config, MailersRuntimeConfig mailersConfig, Clock clock)
      throws GeneralSecurityException {
    MailerRuntimeConfig mailerConfig =
        requireNonNull(mailersConfig.mailers().get(Mailers.DEFAULT_MAILER_NAME));
    boolean hasSender = mailerConfig.from().isPresent();
    if (hasSender ? config.publicUrl().isEmpty() : !mailerConfig.host().equals("localhost")) {
      throw new ConfigurationException(
          "Mail needs both QUARKUS_MAILER_FROM and SECKILL_PUBLIC_URL");
    }
    this.mailer = mailer;
    this.clock = clock;
    this.signer = new HmacTokenSigner(config.tokenSecret(), "link", clock);
    this.shopUrl = hasSender ? config.publicUrl().orElseThrow().replaceFirst("/+$", "") : null;
  }

  boolean isEnabled() {
    return shopUrl != null;
  }

  void sendLink(String email, Optional<Account> account) {
    PasswordLink link =
        account
            .map(stored -> new PasswordLink(stored.email(), stored.securityStamp()))
            .orElse(new PasswordLink(email, ""));
    // The token is in the fragment, which browsers do not send, so it reaches no server log.
    String url =
        shopUrl
            + "/account#reset="
            + signer.signText(Json.toText(link), clock.instant().plus(LINK_TTL));
    String text =
        """
        %s at %s, open this link within an hour and choose a password:

        %s

        If you did not ask for this, do nothing, and nothing will change.
        """
            .formatted(
                account.isPresent() ? "To get into your account" : "To open an account",
                shopUrl,
                url);
    Mail mail =
        Mail.withText(
            link.email(),
            account.isPresent() ? "Choose a new password" : "Confirm your address",
            text);
    if (!pendingMailPermits.tryAcquire()) {
      throw ErrorCode.UNAVAILABLE
          .withDetail("The limit of " + MAX_PENDING_MAILS + " pending mails is reached")
          .toException();
    }
    mailer
        .send(mail)
        .eventually(() -> pendingMailPermits.release())
        .subscribe()
        .with(
            ignored -> {},
            failure ->
                LOG.warnf(
                    "Failed to send a password link: %s",
                    String.valueOf(failure).replace(link.email(), "…")));
  }

  /** Throws {@link #INVALID_TOKEN} if the signature is invalid or the link has expired. */
  PasswordLink verifyToken(String token) {
    String json = signer.verifyToken(token);
    if (json == null) {
      throw INVALID_TOKEN.toException();
    }
    return Json.read(json.getBytes(UTF_8), PasswordLink.class);
  }
}
