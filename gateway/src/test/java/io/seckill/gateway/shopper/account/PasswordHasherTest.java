package io.seckill.gateway.shopper.account;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PasswordHasherTest {
  private final PasswordHasher hasher = new PasswordHasher();

  @Test
  void createsASaltedArgon2idHashThatMatchesOnlyItsPassword() {
    String hash = hasher.hashPassword("pässword 🔑");

    assertThat(hash)
        .startsWith("$argon2id$v=19$m=19456,t=2,p=1$")
        .isNotEqualTo(hasher.hashPassword("pässword 🔑"));
    assertThat(hasher.verifyPassword("pässword 🔑", hash)).isTrue();
    assertThat(hasher.verifyPassword("pässword 🔒", hash)).isFalse();
    assertThat(hasher.verifyPassword("pässword 🔑", null)).isFalse();
  }

  @Test
  void verifiesAHashWithOtherCostParameters() {
    // A test vector of the reference implementation.
    assertThat(
            hasher.verifyPassword(
                "password",
                "$argon2id$v=19$m=256,t=2,p=1$c29tZXNhbHQ$nf65EOgLrQMR/uIPnA4rEsF5h7TKyQwu9U1bMCHGi/4"))
        .isTrue();
  }

  @Test
  void normalizesCombiningCharacters() {
    assertThat(PasswordHasher.normalizePassword("password", "cafe\u0301"))
        .isEqualTo(PasswordHasher.normalizePassword("password", "café"));
  }
}
