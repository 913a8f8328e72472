package io.seckill.gateway.web;

import io.quarkus.runtime.configuration.ConfigurationException;
import io.seckill.gateway.config.GatewayConfig;
import jakarta.inject.Singleton;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The shop's name, logo and colour. */
@Singleton
public final class ShopBranding {
  /** The luminance at which black and white text have equal WCAG contrast, which is above 4.5. */
  private static final double LUMINANCE_THRESHOLD = 0.179;

  private final String name;
  private final @Nullable String logo;
  private final String color;

  ShopBranding(GatewayConfig config) {
    String color = config.shop().color();
    Optional<String> logo = config.shop().logo();
    if (!color.matches("#?\\p{XDigit}{6}")) {
      throw new ConfigurationException(
          "SECKILL_SHOP_COLOR is " + color + ", which is not a hexadecimal colour such as #c8371a");
    }
    if (!logo.orElse("/").matches("(/|https?://).*")) {
      throw new ConfigurationException(
          "SECKILL_SHOP_LOGO must be an http or https URL, or a path such as /pictures/NAME");
    }
    this.name = config.shop().name();
    this.logo = logo.orElse(null);
    this.color = color.startsWith("#") ? color : "#" + color;
  }

  public String getName() {
    return name;
  }

  public @Nullable String getLogo() {
    return logo;
  }

  public String getColor() {
    return color;
  }

  /** Returns black or white, whichever has the higher contrast with {@link #getColor}. */
  public String getTextColor() {
    return 0.2126 * getLinearChannel(1)
                + 0.7152 * getLinearChannel(3)
                + 0.0722 * getLinearChannel(5)
            > LUMINANCE_THRESHOLD
        ? "#000000"
        : "#ffffff";
  }

  private double getLinearChannel(int hexIndex) {
    double channel = HexFormat.fromHexDigits(color, hexIndex, hexIndex + 2) / 255.0;
    return channel <= 0.04045 ? channel / 12.92 : Math.pow((channel + 0.055) / 1.055, 2.4);
  }
}
