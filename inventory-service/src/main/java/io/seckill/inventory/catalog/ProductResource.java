package io.seckill.inventory.catalog;

import static java.util.Objects.requireNonNullElse;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Validation;
import io.seckill.runtime.http.EntityTags;
import io.seckill.runtime.http.Page;
import io.seckill.runtime.validation.Text;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.validation.Valid;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** The product catalog. */
@Path("/api/admin/products")
public class ProductResource {
  private final ProductService productService;

  ProductResource(ProductService productService) {
    this.productService = productService;
  }

  /**
   * Shares its path template with the other routes, since "import" is also a valid SKU. It runs on
   * a worker thread, because parsing a large file would occupy a carrier thread that the command
   * loops need.
   */
  @POST
  @Path("{sku}")
  public CatalogImporter.ImportResult importCatalog(
      @RestPath String sku, @RestQuery @Nullable String dryRun, byte @Nullable [] body) {
    if (!sku.equals("import")) {
      throw ErrorCode.METHOD_NOT_ALLOWED.toRejection().toException();
    }
    Validation.require(
        dryRun == null || dryRun.matches("true|false"), "dryRun", "must be true or false");
    return productService.importCatalog(body == null ? new byte[0] : body, "true".equals(dryRun));
  }

  @GET
  @RunOnVirtualThread
  public Page<ProductView> listProducts(
      @RestQuery @Text(value = Text.Format.OPTIONAL_LINE, maxLength = 200) @Nullable String q,
      @RestQuery @Text(Text.Format.ID) @Nullable String cursor,
      @RestQuery @Nullable String limit) {
    return productService
        .searchProducts(
            requireNonNullElse(q, "").strip(),
            requireNonNullElse(cursor, ""),
            Page.parseLimit(limit))
        .map(ProductView::of);
  }

  @GET
  @Path("{sku}")
  @RunOnVirtualThread
  public RestResponse<ProductView> getProduct(@RestPath String sku) {
    return toResponse(200, productService.getProduct(sku));
  }

  @PUT
  @Path("{sku}")
  @RunOnVirtualThread
  public RestResponse<ProductView> saveProduct(
      @RestPath @Text(Text.Format.ID) String sku,
      @RestHeader("If-Match") @Nullable String ifMatch,
      @RestHeader("If-None-Match") @Nullable String ifNoneMatch,
      @Valid ProductRequest request) {
    ProductService.SaveResult result =
        productService.saveProduct(sku, request, ifMatch, "*".equals(ifNoneMatch));
    return toResponse(result.created() ? 201 : 200, result.product());
  }

  private static RestResponse<ProductView> toResponse(int status, ProductEntity product) {
    return RestResponse.ResponseBuilder.<ProductView>create(status)
        .entity(ProductView.of(product))
        .header("ETag", EntityTags.format(product.revision))
        .build();
  }
}
