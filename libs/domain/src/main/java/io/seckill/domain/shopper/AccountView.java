package io.seckill.domain.shopper;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** The account fields that the API returns to its owner and to operators. */
@Schema(name = "AccountView")
public record AccountView(
    @JsonProperty("shopper") String shopperId, String email, boolean confirmed, Instant createdAt) {
  public static AccountView of(Account account) {
    return new AccountView(
        account.shopperId(),
        account.email(),
        account.confirmed(),
        Instant.ofEpochMilli(account.createdAt()));
  }
}
