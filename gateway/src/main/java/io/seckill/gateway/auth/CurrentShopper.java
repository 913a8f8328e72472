package io.seckill.gateway.auth;

import io.quarkus.security.identity.SecurityIdentity;
import jakarta.inject.Singleton;

/** The shopper of the current request, for blocking routes that require {@link Roles#SHOPPER}. */
@Singleton
public final class CurrentShopper {
  private final SecurityIdentity identity;

  CurrentShopper(SecurityIdentity identity) {
    this.identity = identity;
  }

  public ShopperPrincipal getPrincipal() {
    return (ShopperPrincipal) identity.getPrincipal();
  }

  public String getId() {
    return getPrincipal().shopperId();
  }
}
