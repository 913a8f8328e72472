package io.seckill.orders.privacy;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Validation;
import io.seckill.domain.shopper.AccountView;
import io.seckill.domain.shopper.ShopperIds;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Export and erasure of one shopper's personal data. */
@Path("/")
@RunOnVirtualThread
public final class PersonalDataResource {
  private final PersonalDataExporter exporter;
  private final PersonalDataEraser eraser;

  PersonalDataResource(PersonalDataExporter exporter, PersonalDataEraser eraser) {
    this.exporter = exporter;
    this.eraser = eraser;
  }

  @GET
  @Path("api/admin/shoppers/{id}")
  public PersonalData exportPersonalData(
      @RestPath("id") String displayId, @RestQuery @Nullable String kind) {
    return exporter.exportPersonalData(ShopperIds.parseDisplayId(displayId, kind), displayId);
  }

  /** A data subject request gives an e-mail address, from which this finds the shopper id. */
  @GET
  @Path("api/admin/account")
  public AccountView findAccount(@RestQuery @Nullable String email) {
    return exporter
        .findAccount(Validation.requireText("email", email, 254))
        .orElseThrow(() -> ErrorCode.NOT_FOUND.withDetail("No such account").toException());
  }

  /** The gateway calls this after erasing the shopper from each live sale. Idempotent. */
  @DELETE
  @Path("internal/shoppers")
  public void eraseShopper(@RestQuery("shopper") @Nullable String shopperId) {
    eraser.eraseShopper(Validation.requireText("shopper", shopperId, 2000));
  }
}
