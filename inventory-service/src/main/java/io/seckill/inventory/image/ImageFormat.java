package io.seckill.inventory.image;

import io.seckill.domain.error.ErrorCode;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;

/** The supported image formats, detected by their leading bytes. */
enum ImageFormat {
  PNG("image/png", "\\x89PNG\\r\\n"),
  JPG("image/jpeg", "\\xFF\\xD8\\xFF"),
  GIF("image/gif", "GIF8[79]a"),
  WEBP("image/webp", "RIFF.{4}WEBP"),
  AVIF("image/avif", ".{4}ftypavi[fs]"),
  SVG("image/svg+xml", "(\\xEF\\xBB\\xBF)?\\s*(<[?!].*)?<svg[\\s>]");

  private static final int SIGNATURE_BYTES = 2048;

  final String mediaType;

  @SuppressWarnings("ImmutableEnumChecker") // Pattern is immutable.
  private final Pattern signature;

  ImageFormat(String mediaType, String signature) {
    this.mediaType = mediaType;
    this.signature = Pattern.compile(signature, Pattern.DOTALL);
  }

  static ImageFormat detectFormat(byte[] content) {
    String prefix =
        new String(
            content, 0, Math.min(content.length, SIGNATURE_BYTES), StandardCharsets.ISO_8859_1);
    return Arrays.stream(values())
        .filter(format -> format.signature.matcher(prefix).lookingAt())
        .findFirst()
        .orElseThrow(
            () ->
                ErrorCode.UNSUPPORTED_MEDIA_TYPE
                    .withDetail("A picture must be a PNG, JPEG, GIF, WebP, AVIF or SVG file")
                    .toException());
  }

  String getExtension() {
    return "." + name().toLowerCase(Locale.ROOT);
  }
}
