package io.seckill.inventory.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.seckill.domain.error.ErrorCode;
import io.seckill.runtime.http.ProblemExceptionMapper;
import java.sql.SQLException;
import org.hibernate.exception.ConstraintViolationException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class UniqueConstraintTest {
  @ParameterizedTest
  @CsvSource({"23505, ALREADY_EXISTS", "23514, INTERNAL", "23502, INTERNAL"})
  void mapsOnlyAUniqueViolationToAlreadyExists(String sqlState, ErrorCode expectedCode) {
    Runnable insert =
        () -> {
          throw new ConstraintViolationException(
              "violation", new SQLException("", sqlState), "rule");
        };

    Throwable failure =
        catchThrowable(() -> UniqueConstraint.insertOrReject(insert, "Duplicate id"));

    assertThat(ProblemExceptionMapper.toRejection(failure).code()).isEqualTo(expectedCode);
  }
}
