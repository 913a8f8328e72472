package io.seckill.gateway.auth;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.sale.AdmissionPolicy;
import org.jspecify.annotations.Nullable;

/**
 * Restricts a sale by how the shopper authenticated, so that new accounts cannot multiply its
 * purchase limit.
 */
public final class AudiencePolicy {
  private static final Rejection UNCONFIRMED_EMAIL =
      ErrorCode.NOT_ELIGIBLE.withDetail("This sale needs a confirmed e-mail address");
  private static final Rejection BUILT_IN_ACCOUNT =
      ErrorCode.NOT_ELIGIBLE.withDetail("This sale is for shoppers who sign in through the shop");

  private AudiencePolicy() {}

  /** Returns null if {@code principal} belongs to {@code audience}. */
  public static @Nullable Rejection checkEligibility(
      AdmissionPolicy.Audience audience, ShopperPrincipal principal) {
    return switch (audience) {
      case ANYONE -> null;
      case CONFIRMED ->
          principal.kind() == ShopperPrincipal.Kind.UNCONFIRMED ? UNCONFIRMED_EMAIL : null;
      case OWN ->
          principal.kind() == ShopperPrincipal.Kind.MINTED
                  || principal.kind() == ShopperPrincipal.Kind.OPENID
              ? null
              : BUILT_IN_ACCOUNT;
    };
  }
}
