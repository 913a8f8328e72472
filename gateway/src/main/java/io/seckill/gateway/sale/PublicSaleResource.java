package io.seckill.gateway.sale;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.util.RawValue;
import io.seckill.domain.json.Json;
import io.seckill.domain.sale.SalePage;
import io.seckill.gateway.ratelimit.RateLimiter;
import io.seckill.runtime.http.Page;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** The public view of sales, served from memory. */
@Path("/api/sales")
@PermitAll
@Produces("application/json")
public final class PublicSaleResource {
  /** The OpenAPI schema of {@link #listSales}. */
  @Schema(name = "SaleList")
  public record SaleList(
      List<SalePage> items, @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String next) {}

  private final RateLimiter rateLimiter;
  private final SaleRegistry sales;

  /** The pages of the last serialised list, and its JSON. */
  private volatile Map.@Nullable Entry<Page<CacheableJson>, CacheableJson> cachedList;

  PublicSaleResource(RateLimiter rateLimiter, SaleRegistry sales) {
    this.rateLimiter = rateLimiter;
    this.sales = sales;
  }

  @GET
  @APIResponseSchema(SaleList.class)
  public CompletionStage<RestResponse<byte[]>> listSales(
      @RestQuery @Nullable String cursor,
      @RestQuery @Nullable String limit,
      @Context HttpServerRequest request) {
    rateLimiter.enforceAnonymousLimit(request);
    int pageSize = Page.parseLimit(limit);
    return sales
        .listLiveSaleIds(cursor == null ? "" : cursor, pageSize + 1)
        .compose(
            saleIds -> {
              Page<Future<CacheableJson>> pages =
                  Page.of(saleIds, pageSize, saleId -> saleId).map(this::getPage);
              return Future.all(pages.items())
                  .map(ignored -> combinePages(pages.map(Future::result)).toResponse(request));
            })
        .toCompletionStage();
  }

  @GET
  @Path("{id}")
  @APIResponseSchema(SalePage.class)
  public CompletionStage<RestResponse<byte[]>> getSale(
      @RestPath("id") String saleId, @Context HttpServerRequest request) {
    rateLimiter.enforceAnonymousLimit(request);
    return getPage(saleId).map(page -> page.toResponse(request)).toCompletionStage();
  }

  private CacheableJson combinePages(Page<CacheableJson> pages) {
    var cached = cachedList;
    if (cached == null || !cached.getKey().equals(pages)) {
      cached =
          Map.entry(
              pages,
              CacheableJson.of(
                  Json.toBytes(pages.map(page -> new RawValue(new String(page.json(), UTF_8))))));
      cachedList = cached;
    }
    return cached.getValue();
  }

  private Future<CacheableJson> getPage(String saleId) {
    return sales
        .getSale(saleId)
        .compose(
            sale ->
                sale.getPage()
                    .recover(failure -> sales.reloadSale(saleId).compose(SaleHandle::getPage)));
  }
}
