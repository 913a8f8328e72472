package io.seckill.inventory.catalog;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.hibernate.Session;
import org.hibernate.jdbc.ReturningWork;
import org.jspecify.annotations.Nullable;

/**
 * Imports a catalog file atomically. No statement joins the file to the table, since stale planner
 * statistics after a first large import could make that quadratic.
 */
@Singleton
public final class CatalogImporter {
  /** Lists {@code ignoredColumns}, so that the operator notices a misspelt title. */
  @Schema(name = "CatalogImportResult")
  public record ImportResult(
      int created,
      int updated,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> ignoredColumns,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<ImportSample> sample) {}

  /** A product as parsed by a dry run. {@code stock} is null if the import would not change it. */
  @Schema(name = "CatalogImportSample")
  public record ImportSample(
      String sku, String name, long listPrice, String currency, @Nullable Long stock) {
    static ImportSample of(ProductEntity product) {
      return new ImportSample(
          product.sku,
          product.name,
          product.listPrice,
          product.currency,
          product.stock == CatalogFile.KEEP_STOCK ? null : product.stock);
    }
  }

  private static final int SAMPLE_SIZE = 10;

  private static final String COUNT_EXISTING_SQL =
      "select count(*) from unnest(?) file (sku), lateral (select from inventory.product where sku = file.sku %s) existing";

  /** An unchanged product keeps its revision. */
  private static final String UPSERT_SQL =
      """
      insert into inventory.product as existing
        (sku, name, description, brand, image_url, list_price, currency, stock, revision)
      select *, 0 from unnest(?, ?, ?, ?, ?, ?, ?, ?)
      on conflict (sku) do update set (%1$s) = (%2$s), revision = existing.revision + 1
      where (%3$s) is distinct from (%2$s)
      """;

  ImportResult previewImport(CatalogFile file) {
    return createResult(
        file,
        SAMPLE_SIZE,
        runInTransaction(connection -> countExistingProducts(connection, file, "limit 1")));
  }

  ImportResult importFile(CatalogFile file) {
    return createResult(
        file,
        0,
        runInTransaction(
            connection -> {
              // Locks in SKU order, as LockedProductStock does, to avoid deadlock.
              int existingCount = countExistingProducts(connection, file, "for update");
              upsertProducts(connection, file, /* withStock= */ true);
              upsertProducts(connection, file, /* withStock= */ false);
              return existingCount;
            }));
  }

  private static ImportResult createResult(CatalogFile file, int sampleSize, int existingCount) {
    return new ImportResult(
        file.products().size() - existingCount,
        existingCount,
        file.ignoredColumns(),
        file.products().values().stream().limit(sampleSize).map(ImportSample::of).toList());
  }

  private static int countExistingProducts(
      Connection connection, CatalogFile file, String sqlSuffix) throws SQLException {
    try (PreparedStatement statement =
        connection.prepareStatement(COUNT_EXISTING_SQL.formatted(sqlSuffix))) {
      statement.setObject(1, toTextArray(file.products().values(), product -> product.sku));
      try (ResultSet rows = statement.executeQuery()) {
        rows.next();
        return rows.getInt(1);
      }
    }
  }

  private static void upsertProducts(Connection connection, CatalogFile file, boolean withStock)
      throws SQLException {
    List<ProductEntity> products =
        file.products().values().stream()
            .filter(product -> (product.stock != CatalogFile.KEEP_STOCK) == withStock)
            .toList();
    List<CatalogColumn> updatedColumns =
        file.columns().stream()
            .filter(
                column ->
                    column != CatalogColumn.SKU && (withStock || column != CatalogColumn.STOCK))
            .toList();
    String sql =
        UPSERT_SQL.formatted(
            joinColumnNames("", updatedColumns),
            joinColumnNames("excluded.", updatedColumns),
            joinColumnNames("existing.", updatedColumns));
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setObject(1, toTextArray(products, product -> product.sku));
      statement.setObject(2, toTextArray(products, product -> product.name));
      statement.setObject(3, toTextArray(products, product -> product.description));
      statement.setObject(4, toTextArray(products, product -> product.brand));
      statement.setObject(5, toTextArray(products, product -> product.imageUrl));
      statement.setObject(6, products.stream().mapToLong(product -> product.listPrice).toArray());
      statement.setObject(7, toTextArray(products, product -> product.currency));
      statement.setObject(
          8, products.stream().mapToLong(product -> withStock ? product.stock : 0).toArray());
      statement.executeUpdate();
    }
  }

  private static String joinColumnNames(String prefix, List<CatalogColumn> columns) {
    return columns.stream()
        .map(column -> prefix + column.getTitle())
        .collect(Collectors.joining(", "));
  }

  private static String[] toTextArray(
      Collection<ProductEntity> products, Function<ProductEntity, @Nullable String> field) {
    return products.stream().map(field).toArray(String[]::new);
  }

  private static int runInTransaction(ReturningWork<Integer> work) {
    return QuarkusTransaction.requiringNew()
        .call(() -> ProductEntity.getEntityManager().unwrap(Session.class).doReturningWork(work));
  }
}
