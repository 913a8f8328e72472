package io.seckill.launcher.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class PostgresUrlTest {
  @Test
  void roundTripsPunctuationInAPassword() {
    PostgresUrl database =
        PostgresUrl.parse("postgres://shop:a+b%40c%20d@db.example:5432/shop?sslmode=require");

    assertThat(database.password()).isEqualTo("a+b@c d");
    assertThat(database.toJdbcUrl())
        .isEqualTo("jdbc:postgresql://db.example:5432/shop?sslmode=require");
    assertThat(PostgresUrl.parse(database.toLibpqUrl())).isEqualTo(database);
    assertThat(database).hasToString("shop@db.example:5432/shop");
  }
}
