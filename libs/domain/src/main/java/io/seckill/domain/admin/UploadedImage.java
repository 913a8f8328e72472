package io.seckill.domain.admin;

/** An uploaded image. Its name is derived from its content, so the image is immutable. */
@SuppressWarnings("ArrayRecordComponent") // Instances are never compared.
public record UploadedImage(String mediaType, byte[] content) {
  /**
   * Set: the names of all images, so that a request for an unknown name does not query Postgres.
   */
  public static final String NAMES_KEY = "pictures:names";

  public static final String PATH_PREFIX = "/pictures/";
}
