package io.seckill.inventory.image;

import io.seckill.domain.admin.UploadedImage;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Product images and the shop's logo. */
@Path("/")
@RunOnVirtualThread
public final class ImageResource {
  /** {@code url} can be used as a product's {@code imageUrl}. */
  @Schema(name = "PictureUploaded")
  public record ImageUploadResult(String url) {}

  private final ImageService imageService;

  ImageResource(ImageService imageService) {
    this.imageService = imageService;
  }

  @POST
  @Path("api/admin/pictures")
  public RestResponse<ImageUploadResult> uploadImage(byte @Nullable [] body) {
    String name = imageService.saveImage(body == null ? new byte[0] : body);
    return RestResponse.status(
        RestResponse.Status.CREATED, new ImageUploadResult(UploadedImage.PATH_PREFIX + name));
  }

  @GET
  @Path("internal/pictures/{name}")
  public UploadedImage getImage(@RestPath String name) {
    return imageService.getImage(name);
  }
}
