package io.seckill.launcher.datadir;

import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;

/**
 * A secret that is read from the environment, or else generated once and stored in the data
 * directory.
 */
public enum StackSecret {
  ADMIN_TOKEN,
  PAYMENT_SECRET,
  TOKEN_SECRET,
  SERVICE_SECRET,
  ENGINE_PASSWORD,
  POSTGRES_PASSWORD;

  private static final SecureRandom RANDOM = new SecureRandom();

  public String getVariableName() {
    return "SECKILL_" + name();
  }

  /** Always empty for the embedded stores' passwords, which the user cannot set. */
  public Optional<String> fromEnvironment() {
    return this == ENGINE_PASSWORD || this == POSTGRES_PASSWORD
        ? Optional.empty()
        : Optional.ofNullable(System.getenv(getVariableName())).filter(value -> !value.isBlank());
  }

  String getFileName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String generateValue() {
    byte[] bytes = new byte[32];
    RANDOM.nextBytes(bytes);
    return this == PAYMENT_SECRET
        ? "whsec_" + Base64.getEncoder().encodeToString(bytes)
        : HexFormat.of().formatHex(bytes);
  }
}
