package io.seckill.gateway.auth;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import java.security.Principal;
import org.jspecify.annotations.Nullable;

/**
 * An authenticated client of the admin API.
 *
 * @param name null for the admin token
 * @param keyDigest the SHA-256 digest of the access key or admin token
 */
public record OperatorPrincipal(@Nullable String name, String keyDigest) implements Principal {
  /** The key under which the admin API's filter stores the principal in the routing context. */
  public static final String CONTEXT_KEY = OperatorPrincipal.class.getName();

  /** The response to an operator's request that needs {@link Roles#ADMIN}. */
  public static final Rejection ADMIN_REQUIRED =
      ErrorCode.FORBIDDEN.withDetail("Only the admin token may do this");

  public boolean isAdmin() {
    return name == null;
  }

  @Override
  public String getName() {
    return name == null ? Roles.ADMIN : name;
  }
}
