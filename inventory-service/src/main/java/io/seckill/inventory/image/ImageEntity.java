package io.seckill.inventory.image;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import io.seckill.domain.admin.UploadedImage;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** The Postgres row of an {@link UploadedImage}. */
@Entity(name = "Image")
@SuppressWarnings("NullAway.Init") // Hibernate fills the fields.
public class ImageEntity extends PanacheEntityBase {
  @Id public String name;
  public byte[] content;
}
