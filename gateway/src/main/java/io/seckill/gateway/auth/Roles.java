package io.seckill.gateway.auth;

/** The role names for {@code @RolesAllowed}. */
public final class Roles {
  /** Has a minted token, an OpenID Connect JWT or an account's session cookie. */
  public static final String SHOPPER = "shopper";

  /** Has an operator's access key, the admin token, or a console session opened with either. */
  public static final String OPERATOR = "operator";

  /** An operator who authenticated with the admin token. */
  public static final String ADMIN = "admin";

  private Roles() {}
}
