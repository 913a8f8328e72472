package io.seckill.gateway.admin;

import io.seckill.domain.shopper.ShopperIds;
import io.seckill.gateway.auth.Roles;
import io.seckill.gateway.auth.ShopperTokenService;
import io.seckill.runtime.validation.JsonRequest;
import io.seckill.runtime.validation.Text;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;

/** Mints shopper tokens for a shop that has its own user accounts. */
@Path("/api/admin/shopper-tokens")
@RolesAllowed(Roles.ADMIN)
@RunOnVirtualThread
public class ShopperTokenResource {
  private static final long DEFAULT_TTL_SECONDS = 24 * 60 * 60;
  private static final long MAX_TTL_SECONDS = 366 * 24 * 60 * 60;

  /** {@code shoppers} has the shop's own user ids. */
  @JsonRequest
  @Schema(name = "TokenForm")
  public record TokenRequest(
      @Range(min = 1, max = MAX_TTL_SECONDS) @Nullable Long ttlSeconds,
      @NotNull @Size(min = 1, max = 10_000)
          List<@NotNull @Text(maxLength = 128) String> shoppers) {}

  /** {@code tokens} has the same order as the requested ids. */
  @Schema(name = "Tokens")
  public record MintedTokens(List<String> tokens, Instant expiresAt) {}

  private final ShopperTokenService tokenService;
  private final Clock clock;

  ShopperTokenResource(ShopperTokenService tokenService, Clock clock) {
    this.tokenService = tokenService;
    this.clock = clock;
  }

  @POST
  public MintedTokens mintTokens(@Valid TokenRequest body) {
    Instant expiresAt =
        Instant.ofEpochMilli(clock.millis())
            .plusSeconds(Objects.requireNonNullElse(body.ttlSeconds(), DEFAULT_TTL_SECONDS));
    return new MintedTokens(
        body.shoppers().stream()
            .map(userId -> tokenService.mintToken(ShopperIds.fromMintedId(userId), expiresAt))
            .toList(),
        expiresAt);
  }
}
