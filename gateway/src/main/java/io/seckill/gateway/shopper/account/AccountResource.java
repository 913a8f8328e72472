package io.seckill.gateway.shopper.account;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.domain.error.Validation;
import io.seckill.domain.shopper.Account;
import io.seckill.domain.shopper.ShopperIds;
import io.seckill.gateway.auth.CurrentShopper;
import io.seckill.gateway.auth.Roles;
import io.seckill.gateway.auth.SessionCookies;
import io.seckill.gateway.auth.ShopperPrincipal;
import io.seckill.gateway.auth.ShopperSession;
import io.seckill.gateway.ratelimit.ClientAddressResolver;
import io.seckill.gateway.shopper.account.AccountRequestFilters.RequiresAccounts;
import io.seckill.gateway.shopper.account.AccountRequestFilters.RequiresMail;
import io.seckill.gateway.shopper.account.AccountRequestFilters.RequiresSession;
import io.seckill.runtime.concurrent.Futures;
import io.seckill.runtime.validation.JsonRequest;
import io.seckill.runtime.validation.Text;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBodySchema;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Registration, sign-in, sign-out and password changes for built-in accounts. */
@Path("/api/account")
@RunOnVirtualThread
public class AccountResource {
  /** {@code password} is ignored if the shop sends mail, since it is then set through the link. */
  @JsonRequest
  public record RegistrationRequest(
      @NotNull @EmailAddress String email, @Nullable String password) {}

  @JsonRequest
  @Schema(name = "AccountCredentials")
  public record SignInRequest(
      @NotNull @EmailAddress String email,
      @NotNull @Text(maxLength = PasswordHasher.MAX_PASSWORD_LENGTH) String password) {}

  @JsonRequest
  @Schema(name = "AccountPasswordForm")
  public record PasswordChangeRequest(
      @NotNull @Text(maxLength = PasswordHasher.MAX_PASSWORD_LENGTH) String password,
      @NotNull @Text(maxLength = PasswordHasher.MAX_PASSWORD_LENGTH) String newPassword) {}

  @JsonRequest
  @Schema(name = "AccountMailForm")
  public record ResetMailRequest(@NotNull @EmailAddress String email) {}

  /** {@code password} is required, but validated only after the token's signature. */
  @JsonRequest
  @Schema(name = "AccountResetForm")
  public record PasswordResetRequest(@NotNull String token, @Nullable String password) {}

  /** The settings that a sign-in page needs. */
  @Schema(name = "AccountOptions")
  public record AccountOptions(
      boolean enabled, @JsonProperty("mail") boolean mailEnabled, int minPasswordLength) {}

  @Schema(name = "AccountMe")
  public record ShopperProfile(
      @JsonProperty("shopper") String shopperId,
      ShopperPrincipal.Kind kind,
      @Nullable String email) {
    static ShopperProfile of(Account account) {
      return new ShopperProfile(
          account.shopperId(),
          ShopperPrincipal.Kind.ofAccount(account.confirmed()),
          account.email());
    }
  }

  private final AccountService accountService;
  private final PasswordLinkMailer linkMailer;
  private final SessionCookies sessionCookies;
  private final CurrentShopper currentShopper;
  private final ClientAddressResolver addressResolver;

  AccountResource(
      AccountService accountService,
      PasswordLinkMailer linkMailer,
      SessionCookies sessionCookies,
      CurrentShopper currentShopper,
      ClientAddressResolver addressResolver) {
    this.accountService = accountService;
    this.linkMailer = linkMailer;
    this.sessionCookies = sessionCookies;
    this.currentShopper = currentShopper;
    this.addressResolver = addressResolver;
  }

  @GET
  @Path("options")
  @PermitAll
  public AccountOptions getOptions() {
    return new AccountOptions(
        sessionCookies.isEnabled(), linkMailer.isEnabled(), PasswordHasher.MIN_PASSWORD_LENGTH);
  }

  @GET
  @RolesAllowed(Roles.SHOPPER)
  public ShopperProfile getProfile(@Context HttpServerRequest request) {
    ShopperPrincipal principal = currentShopper.getPrincipal();
    return ShopperIds.getOrigin(principal.shopperId()) == ShopperIds.Origin.ACCOUNT
        ? ShopperProfile.of(
            accountService.getAccount(Futures.await(sessionCookies.authenticateSession(request))))
        : new ShopperProfile(ShopperIds.toDisplayId(principal.shopperId()), principal.kind(), null);
  }

  @POST
  @PermitAll
  @RequiresAccounts
  @ResponseStatus(202)
  @Consumes(MediaType.WILDCARD)
  public void registerAccount(
      @Context HttpServerRequest request,
      @RequestBodySchema(SignInRequest.class) @Valid RegistrationRequest body) {
    accountService.registerAccount(
        addressResolver.resolveAddress(request), body.email().strip(), body.password());
  }

  @POST
  @Path("session")
  @PermitAll
  @RequiresAccounts
  public ShopperProfile signIn(@Context HttpServerRequest request, @Valid SignInRequest body) {
    return startSession(
        request,
        accountService.signIn(
            addressResolver.resolveAddress(request),
            sessionCookies.findPreviousSession(request),
            Account.computeLoginId(body.email()),
            body.password()));
  }

  /** It authenticates the session itself, since {@code everywhere} is validated first. */
  @DELETE
  @Path("session")
  @PermitAll
  @RequiresAccounts
  public void signOut(@Context HttpServerRequest request, @RestQuery @Nullable String everywhere) {
    Validation.require(
        everywhere == null || everywhere.matches("true|false"),
        "everywhere",
        "must be true or false");
    ShopperSession session = Futures.await(sessionCookies.authenticateSession(request));
    if (Boolean.parseBoolean(everywhere)) {
      accountService.revokeAllSessions(session);
    } else {
      accountService.revokeSession(session);
    }
    sessionCookies.clearSession(request);
  }

  @POST
  @Path("password")
  @PermitAll
  @RequiresAccounts
  @RequiresSession
  public ShopperProfile changePassword(
      @Context RoutingContext context, @Valid PasswordChangeRequest body) {
    HttpServerRequest request = context.request();
    return startSession(
        request,
        accountService.changePassword(
            addressResolver.resolveAddress(request),
            AccountRequestFilters.getSession(context),
            body.password(),
            body.newPassword()));
  }

  @POST
  @Path("reset-mail")
  @PermitAll
  @RequiresAccounts
  @RequiresMail
  @ResponseStatus(202)
  public void sendResetMail(@Context HttpServerRequest request, @Valid ResetMailRequest body) {
    accountService.sendPasswordLink(addressResolver.resolveAddress(request), body.email().strip());
  }

  @POST
  @Path("reset")
  @PermitAll
  @RequiresAccounts
  public ShopperProfile resetPassword(
      @Context HttpServerRequest request, @Valid PasswordResetRequest body) {
    return startSession(
        request,
        accountService.resetPassword(
            addressResolver.resolveAddress(request), body.token(), body.password()));
  }

  private ShopperProfile startSession(HttpServerRequest request, Account account) {
    sessionCookies.startSession(request, account);
    return ShopperProfile.of(account);
  }
}
