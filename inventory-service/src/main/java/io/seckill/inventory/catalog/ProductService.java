package io.seckill.inventory.catalog;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Validation;
import io.seckill.inventory.postgres.UniqueConstraint;
import io.seckill.runtime.http.EntityTags;
import io.seckill.runtime.http.Page;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import jakarta.validation.Validator;
import java.util.List;
import java.util.Set;
import org.hibernate.Session;
import org.jspecify.annotations.Nullable;

/** Reads and writes the catalog, and fires {@link ProductsChangedEvent} after each write. */
@Singleton
final class ProductService {
  record SaveResult(ProductEntity product, boolean created) {}

  /** Native SQL, because Hibernate is slow to parse nested functions in HQL. */
  private static final String SEARCH_SQL =
      """
      select * from inventory.product
      where sku > ?1 and strpos(lower(concat_ws(' ', name, sku, brand)), lower(?2)) > 0
      order by sku limit ?3
      """;

  private final Event<ProductsChangedEvent> productsChanged;
  private final CatalogImporter importer;
  private final Validator validator;

  ProductService(
      Event<ProductsChangedEvent> productsChanged, CatalogImporter importer, Validator validator) {
    this.productsChanged = productsChanged;
    this.importer = importer;
    this.validator = validator;
  }

  ProductEntity getProduct(String sku) {
    ProductEntity product = Validation.isId(sku) ? ProductEntity.findById(sku) : null;
    if (product == null) {
      throw ErrorCode.NOT_FOUND.withDetail("No such product").toException();
    }
    return product;
  }

  /** Returns the products whose SKU, name or brand contains {@code searchText}, ignoring case. */
  Page<ProductEntity> searchProducts(String searchText, String afterSku, int pageSize) {
    List<ProductEntity> products =
        ProductEntity.getEntityManager()
            .unwrap(Session.class)
            .createNativeQuery(SEARCH_SQL, ProductEntity.class)
            .setParameter(1, afterSku)
            .setParameter(2, searchText)
            .setParameter(3, pageSize + 1)
            .list();
    return Page.of(products, pageSize, product -> product.sku);
  }

  /**
   * Creates or replaces a product. Throws {@code STALE} if it exists and {@code createOnly} is
   * true.
   */
  SaveResult saveProduct(
      String sku, ProductRequest request, @Nullable String ifMatch, boolean createOnly) {
    SaveResult result =
        QuarkusTransaction.requiringNew()
            .call(() -> writeProduct(sku, request, ifMatch, createOnly));
    productsChanged.fire(new ProductsChangedEvent(Set.of(sku)));
    return result;
  }

  CatalogImporter.ImportResult importCatalog(byte[] csv, boolean dryRun) {
    CatalogFile file = CatalogFile.parse(csv, validator);
    if (dryRun) {
      return importer.previewImport(file);
    }
    CatalogImporter.ImportResult result = importer.importFile(file);
    productsChanged.fire(new ProductsChangedEvent(file.products().keySet()));
    return result;
  }

  private static SaveResult writeProduct(
      String sku, ProductRequest request, @Nullable String ifMatch, boolean createOnly) {
    ProductEntity existingProduct = ProductEntity.findById(sku, LockModeType.PESSIMISTIC_WRITE);
    if (createOnly && existingProduct != null) {
      throw ErrorCode.STALE.withDetail("There is already a product " + sku).toException();
    }
    EntityTags.requireMatch(
        ifMatch, existingProduct == null ? Long.MIN_VALUE : existingProduct.revision);
    ProductEntity product = existingProduct == null ? new ProductEntity() : existingProduct;
    product.sku = sku;
    request.applyTo(product);
    UniqueConstraint.insertOrReject(
        product::persistAndFlush, "A concurrent request has created product " + sku);
    return new SaveResult(product, existingProduct == null);
  }
}
