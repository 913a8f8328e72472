package io.seckill.gateway.engagement;

import io.seckill.domain.error.Validation;
import io.seckill.domain.shopper.FeedEntry;
import io.seckill.domain.shopper.ShopperChange.Kind;
import io.seckill.gateway.auth.CurrentShopper;
import io.seckill.gateway.auth.Roles;
import io.seckill.runtime.http.Page;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The authenticated shopper's likes, follows and notification feed. */
@Path("/api")
@RolesAllowed(Roles.SHOPPER)
@RunOnVirtualThread
public class FavouritesResource {
  private static final int MAX_BRAND_LENGTH = 200;

  private final CurrentShopper currentShopper;
  private final FavouritesService favouritesService;

  FavouritesResource(CurrentShopper currentShopper, FavouritesService favouritesService) {
    this.currentShopper = currentShopper;
    this.favouritesService = favouritesService;
  }

  @GET
  @Path("likes")
  public Page<String> listLikes() {
    return new Page<>(favouritesService.listFavourites(Kind.LIKE, currentShopper.getId()), null);
  }

  @PUT
  @Path("likes/{sku}")
  public void addLike(@RestPath String sku, @RestQuery("sale") @Nullable String saleId) {
    favouritesService.addLike(currentShopper.getId(), Validation.requireId("sale", saleId), sku);
  }

  @DELETE
  @Path("likes/{sku}")
  public void removeLike(@RestPath String sku) {
    favouritesService.removeFavourite(
        Kind.LIKE, currentShopper.getId(), Validation.requireId("sku", sku));
  }

  @GET
  @Path("follows")
  public Page<String> listFollows() {
    return new Page<>(favouritesService.listFavourites(Kind.FOLLOW, currentShopper.getId()), null);
  }

  /** {@code brand} is a query parameter, since it may contain any character. */
  @PUT
  @Path("follows")
  public void addFollow(@RestQuery @Nullable String brand) {
    favouritesService.addFollow(currentShopper.getId(), parseBrand(brand));
  }

  @DELETE
  @Path("follows")
  public void removeFollow(@RestQuery @Nullable String brand) {
    favouritesService.removeFavourite(Kind.FOLLOW, currentShopper.getId(), parseBrand(brand));
  }

  @GET
  @Path("feed")
  public Page<FeedEntry> getFeed() {
    return new Page<>(favouritesService.readFeed(currentShopper.getId()), null);
  }

  private static String parseBrand(@Nullable String brand) {
    return Validation.requireText("brand", brand, MAX_BRAND_LENGTH).strip();
  }
}
