package io.seckill.runtime.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class IdempotencyKeyTest {
  @Test
  void rejectsAKeyThatPostgresCannotStore() {
    assertThatThrownBy(() -> IdempotencyKey.parseRequired("a\0b"))
        .hasMessageContaining("printable");
    assertThat(IdempotencyKey.parseRequired("\"a b\\é\"")).isEqualTo("a b\\é");
  }
}
