package io.seckill.gateway.admin;

import io.seckill.domain.shopper.ShopperIds;
import io.seckill.gateway.auth.Roles;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Erases one shopper's personal data. Idempotent. */
@Path("/api/admin/shoppers/{id}")
@RolesAllowed(Roles.OPERATOR)
@RunOnVirtualThread
public class ShopperErasureResource {
  private final ShopperErasureCoordinator erasureCoordinator;

  ShopperErasureResource(ShopperErasureCoordinator erasureCoordinator) {
    this.erasureCoordinator = erasureCoordinator;
  }

  @DELETE
  public void eraseShopper(@RestPath("id") String displayId, @RestQuery @Nullable String kind) {
    erasureCoordinator.eraseShopper(ShopperIds.parseDisplayId(displayId, kind));
  }
}
