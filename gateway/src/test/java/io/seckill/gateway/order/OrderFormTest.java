package io.seckill.gateway.order;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.order.OrderRequest;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrderFormTest {
  @Test
  void sumsLinesOfOneSkuAndIgnoresPrices() {
    assertThat(
            parseForm(
                "{'lines':[{'sku':'A','quantity':1,'price':1},{'sku':'A','quantity':2}],'total':1}"))
        .isEqualTo(new OrderRequest(Map.of("A", 3L), null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0",
        "-1",
        "1.5",
        "9223372036854775807",
        "9223372036854775808",
        "'1'",
        "null",
        "true",
        "[1]"
      })
  void rejectsAnInvalidQuantityWithItsFieldName(String quantity) {
    assertThat(captureRejection("{'lines':[{'sku':'A','quantity':" + quantity + "}]}"))
        .extracting(Rejection::code, Rejection::field)
        .containsExactly(ErrorCode.INVALID, "lines[0].quantity");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{}",
        "{'lines':[]}",
        "{'lines':{}}",
        "{'lines':[null]}",
        "{'lines':[{'sku':'{A}','quantity':1}]}",
        "{'lines':[{'sku':'A','quantity':1000000},{'sku':'B','quantity':1}]}"
      })
  void rejectsInvalidLinesWithTheirFieldName(String body) {
    assertThat(captureRejection(body).field()).startsWith("lines");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "null",
        "[]",
        "{'lines':[{'sku':'A',",
        "{'lines':[],'lines':[]}",
        "{'lines':[{'sku':'A','quantity':1}]} x"
      })
  void rejectsABodyThatIsNotOneJsonObject(String body) {
    assertThat(captureRejection(body).code()).isEqualTo(ErrorCode.MALFORMED);
  }

  private static OrderRequest parseForm(String json) {
    return OrderForm.parseRequest(json.replace('\'', '"').getBytes(UTF_8));
  }

  private static Rejection captureRejection(String json) {
    return assertThrows(RejectionException.class, () -> parseForm(json)).getRejection();
  }
}
