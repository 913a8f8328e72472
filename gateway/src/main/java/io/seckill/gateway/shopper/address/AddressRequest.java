package io.seckill.gateway.shopper.address;

import io.seckill.domain.shopper.Address;
import io.seckill.runtime.validation.JsonRequest;
import io.seckill.runtime.validation.Text;
import jakarta.validation.constraints.NotNull;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@JsonRequest
@Schema(name = "AddressForm")
public record AddressRequest(
    @NotNull @Text(maxLength = 200) String name,
    @NotNull @Text(maxLength = 200) String line1,
    @Text(value = Text.Format.OPTIONAL_LINE, maxLength = 200) @Nullable String line2,
    @NotNull @Text(maxLength = 200) String city,
    @Text(value = Text.Format.OPTIONAL_LINE, maxLength = 200) @Nullable String region,
    @Text(value = Text.Format.OPTIONAL_LINE, maxLength = 40) @Nullable String postalCode,
    @NotNull @Text(maxLength = 100) String country,
    @Text(value = Text.Format.OPTIONAL_LINE, maxLength = 40) @Nullable String phone) {

  Address toAddress(String addressId) {
    return new Address(
        addressId,
        name,
        line1,
        convertBlankToNull(line2),
        city,
        convertBlankToNull(region),
        convertBlankToNull(postalCode),
        country,
        convertBlankToNull(phone));
  }

  private static @Nullable String convertBlankToNull(@Nullable String value) {
    return value == null || value.isBlank() ? null : value;
  }
}
