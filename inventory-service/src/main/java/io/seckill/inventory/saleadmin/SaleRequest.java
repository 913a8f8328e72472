package io.seckill.inventory.saleadmin;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.util.StdConverter;
import io.seckill.domain.error.Validation;
import io.seckill.domain.sale.AdmissionPolicy;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.runtime.validation.JsonRequest;
import io.seckill.runtime.validation.Text;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import jakarta.validation.groups.Default;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;

/** The body that creates or replaces a sale. Read-only fields of a response are ignored. */
@JsonRequest
@JsonIgnoreProperties({"state", "paused", "cancelled"})
@Schema(name = "SaleForm")
@SuppressWarnings("MultipleNullnessAnnotations") // id is required only in the group OnCreate.
public record SaleRequest(
    @NotNull(groups = OnCreate.class) @Text(value = Text.Format.ID, groups = OnCreate.class)
        @Nullable String id,
    @JsonDeserialize(converter = ItemListTruncator.class) @NotNull @Size(min = 1, max = MAX_ITEMS)
        List<@NotNull @Valid SaleItemRequest> items,
    @NotNull @Text(Text.Format.TIMESTAMP) String startsAt,
    @NotNull @Text(Text.Format.TIMESTAMP) String endsAt,
    @NotNull @Text(maxLength = 200) String name,
    @NotNull @Text(Text.Format.CURRENCY) String currency,
    @NotNull SaleDefinition.PaymentMode payment,
    @Range(min = 1, max = MAX_HOLD_SECONDS) @Nullable Long holdSeconds,
    @Range(min = 0, max = MAX_HOLD_SECONDS) @Nullable Long graceSeconds,
    @Nullable Boolean ships,
    @Text(value = Text.Format.OPTIONAL_LINE, maxLength = 2000) @Nullable String checkoutUrl,
    AdmissionPolicy.@Nullable Mode admission,
    AdmissionPolicy.@Nullable Audience audience,
    @Valid @Nullable QueueRequest queue,
    @Valid @Nullable RaffleRequest raffle) {
  static final long MAX_ADMISSIONS_PER_SECOND = 1_000_000;
  private static final int MAX_ITEMS = 5000;
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long MAX_HOLD_SECONDS = 30 * SECONDS_PER_DAY;

  /** The validation group for a new sale, whose id is in the body rather than the path. */
  public interface OnCreate extends Default {}

  /**
   * Keeps {@code MAX_ITEMS + 1} items, which still violates the size constraint. The validator
   * checks every element, and the violations of millions of items would exhaust the heap.
   */
  public static final class ItemListTruncator
      extends StdConverter<List<SaleItemRequest>, List<SaleItemRequest>> {
    @Override
    public List<SaleItemRequest> convert(List<SaleItemRequest> parsedItems) {
      return parsedItems.size() > MAX_ITEMS ? parsedItems.subList(0, MAX_ITEMS + 1) : parsedItems;
    }
  }

  @JsonIgnoreProperties({"name", "available", "held", "sold", "waiting"})
  @Schema(name = "SaleFormItem")
  public record SaleItemRequest(
      @NotNull @Text(Text.Format.ID) String sku,
      @NotNull @Range(min = 0, max = Validation.MAX_PRICE) Long price,
      @Range(min = 1, max = Validation.MAX_STOCK) @Nullable Long limitPerShopper,
      @NotNull @Range(min = 1, max = Validation.MAX_STOCK) Long stock) {}

  @Schema(name = "QueueForm")
  public record QueueRequest(
      @Range(min = 1, max = SECONDS_PER_DAY) @Nullable Long passSeconds,
      @Range(min = 1, max = MAX_ADMISSIONS_PER_SECOND) @Nullable Long perSecond,
      @Nullable Long headStartSeconds) {}

  @JsonIgnoreProperties({"stage", "seedHash", "seed"})
  @Schema(name = "RaffleForm")
  public record RaffleRequest(@Text(Text.Format.TIMESTAMP) @Nullable String drawAt) {}

  /** Throws {@code INVALID} if a SKU occurs twice. */
  Set<String> collectSkus() {
    Set<String> skus = new HashSet<>();
    for (int i = 0; i < items.size(); i++) {
      String sku = items.get(i).sku();
      Validation.require(skus.add(sku), "items[" + i + "].sku", "repeats " + sku);
    }
    return skus;
  }
}
