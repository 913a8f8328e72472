package io.seckill.domain.shopper;

import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A shipping address. Each order stores its own copy. */
@Schema(name = "Address")
public record Address(
    String id,
    String name,
    String line1,
    @Nullable String line2,
    String city,
    @Nullable String region,
    @Nullable String postalCode,
    String country,
    @Nullable String phone) {}
