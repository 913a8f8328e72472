package io.seckill.inventory.catalog;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Version;
import org.jspecify.annotations.Nullable;

/** A catalog product. {@code stock} excludes the units that are allocated to sales. */
@Entity(name = "Product")
@SuppressWarnings("NullAway.Init") // Hibernate fills the fields.
public class ProductEntity extends PanacheEntityBase {
  @Id public String sku;
  public String name;
  public @Nullable String description;
  public @Nullable String brand;
  public @Nullable String imageUrl;
  public long listPrice;
  public String currency;
  public long stock;

  /** Also increases when stock changes, so that a stale form cannot restore an old stock value. */
  @Version public long revision;
}
