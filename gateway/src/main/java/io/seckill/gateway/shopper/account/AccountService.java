package io.seckill.gateway.shopper.account;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.shopper.Account;
import io.seckill.domain.shopper.ShopperIds;
import io.seckill.gateway.auth.ShopperSession;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The workflows of built-in accounts. Passwords are passed as the client sent them, and {@code
 * clientAddress} is the key of the per-client limits. Its methods block.
 */
@Singleton
final class AccountService {
  private final AccountRepository repository;
  private final PasswordHasher hasher;
  private final SignInThrottle throttle;
  private final PasswordLinkMailer linkMailer;
  private final Clock clock;

  AccountService(
      AccountRepository repository,
      PasswordHasher hasher,
      SignInThrottle throttle,
      PasswordLinkMailer linkMailer,
      Clock clock) {
    this.repository = repository;
    this.hasher = hasher;
    this.throttle = throttle;
    this.linkMailer = linkMailer;
    this.clock = clock;
  }

  /**
   * Mails a password link if mail is enabled, and otherwise creates an unconfirmed account. An
   * existing account for {@code email} is not changed.
   */
  void registerAccount(String clientAddress, String email, @Nullable String password) {
    if (linkMailer.isEnabled()) {
      sendPasswordLink(clientAddress, email);
      return;
    }
    Account account = createAccount(email, hashNewPassword(clientAddress, password));
    repository.updateAccount(account.getLoginId(), stored -> stored.orElse(account));
  }

  /** Stores no account, so only the owner of {@code email} can claim it or learn its status. */
  void sendPasswordLink(String clientAddress, String email) {
    String loginId = Account.computeLoginId(email);
    throttle.enforceMailLimits(clientAddress, loginId);
    linkMailer.sendLink(email, repository.findAccount(loginId));
  }

  /** Sets the password and confirms the e-mail address, creating the account if there is none. */
  Account resetPassword(String clientAddress, String linkToken, @Nullable String password) {
    PasswordLinkMailer.PasswordLink link = linkMailer.verifyToken(linkToken);
    String passwordHash = hashNewPassword(clientAddress, password);
    return repository.updateAccount(
        Account.computeLoginId(link.email()),
        stored -> {
          if (!link.isValidFor(stored)) {
            throw PasswordLinkMailer.INVALID_TOKEN.toException();
          }
          return stored
              .map(account -> account.withPassword(passwordHash, ShopperSession.generateId()))
              .orElseGet(() -> createAccount(link.email(), passwordHash))
              .withConfirmedEmail();
        });
  }

  /**
   * Returns the account, or throws {@code UNAUTHORIZED}. {@code previousSession} identifies a known
   * device for throttling, until the account's security stamp changes.
   */
  Account signIn(
      String clientAddress,
      @Nullable ShopperSession previousSession,
      String loginId,
      String password) {
    String normalizedPassword = PasswordHasher.normalizePassword("password", password);
    Optional<Account> account = repository.findAccount(loginId);
    BooleanSupplier passwordCheck =
        () ->
            hasher.verifyPassword(
                normalizedPassword, account.map(Account::passwordHash).orElse(null));
    boolean isCorrect =
        (previousSession != null
                && account
                    .map(Account::securityStamp)
                    .equals(Optional.of(previousSession.securityStamp())))
            ? throttle.verifyFromKnownDevice(clientAddress, previousSession.id(), passwordCheck)
            : throttle.verifyFromUnknownDevice(clientAddress, loginId, passwordCheck);
    if (!isCorrect) {
      throw ErrorCode.UNAUTHORIZED
          .withDetail("The e-mail address or the password is wrong")
          .toException();
    }
    return account.orElseThrow();
  }

  Account changePassword(
      String clientAddress, ShopperSession session, String currentPassword, String newPassword) {
    String validNewPassword = PasswordHasher.validateNewPassword("newPassword", newPassword);
    signIn(clientAddress, session, session.loginId(), currentPassword);
    String passwordHash = hasher.hashPassword(validNewPassword);
    return repository.updateAccount(
        session.loginId(),
        stored ->
            requireSessionAccount(session, stored)
                .withPassword(passwordHash, ShopperSession.generateId()));
  }

  void revokeSession(ShopperSession session) {
    repository.revokeSession(session);
  }

  /** Replaces the security stamp, which revokes every session of the account. */
  void revokeAllSessions(ShopperSession session) {
    repository.updateAccount(
        session.loginId(),
        stored -> {
          Account account = requireSessionAccount(session, stored);
          return account.withPassword(account.passwordHash(), ShopperSession.generateId());
        });
  }

  Account getAccount(ShopperSession session) {
    return requireSessionAccount(session, repository.findAccount(session.loginId()));
  }

  private String hashNewPassword(String clientAddress, @Nullable String password) {
    String validPassword = PasswordHasher.validateNewPassword("password", password);
    throttle.enforceHashLimit(clientAddress);
    return hasher.hashPassword(validPassword);
  }

  private Account createAccount(String email, String passwordHash) {
    return new Account(
        ShopperIds.generateAccountId(),
        email,
        false,
        passwordHash,
        ShopperSession.generateId(),
        clock.millis());
  }

  private static Account requireSessionAccount(ShopperSession session, Optional<Account> stored) {
    return stored
        .filter(account -> account.securityStamp().equals(session.securityStamp()))
        .orElseThrow(() -> ErrorCode.UNAUTHORIZED.toRejection().toException());
  }
}
