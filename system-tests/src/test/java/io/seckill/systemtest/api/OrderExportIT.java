package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ProcessResult;
import io.seckill.harness.SaleClient;
import io.seckill.harness.ShopperClient;
import java.util.List;
import org.junit.jupiter.api.Test;

final class OrderExportIT extends AbstractSharedStackTest {
  @Test
  void exportsUtf8WithABomAndEscapesFormulas() throws Exception {
    SaleClient sale = openSale(5, 1);
    List<String> shopperIdPrefixes = List.of("Zoë \"Z\", 東京", "=1+1", "@SUM(A1)", "-2+3");
    for (ShopperClient shopper :
        operator.signIn(shopperIdPrefixes.stream().map(id -> id + sale.id()).toList())) {
      shopper.placeOrder(sale, "k", buildShippedOrderRequest(shopper, sale)).requireSuccess();
    }

    assertThat(sale.exportCsv())
        .startsWith("\uFEFForder_id,")
        .contains("Zoë Müller", "Größenweg 7");
    assertThat(sale.exportRows())
        .hasSize(4)
        .anySatisfy(
            row ->
                assertThat(row.get("shopper")).isEqualTo(shopperIdPrefixes.getFirst() + sale.id()))
        .allSatisfy(row -> assertThat(row.toList()).noneMatch(cell -> cell.matches("[=+@-].*")));
  }

  @Test
  void printsTheExportAndTheAuditFromTheCommandLine() throws Exception {
    SaleClient sale = openSale(1200, 1);
    ann.buyOneUnit(sale);
    String csv = sale.exportCsv();

    assertThat(
            ProcessResult.runLauncher("export", sale.id(), "--data", stack.getDataDirectory())
                .requireSuccess())
        .isEqualTo(csv);
    assertThat(
            ProcessResult.runLauncher("audit", sale.id(), "--data", stack.getDataDirectory())
                .requireSuccess())
        .contains("open, balanced")
        .containsPattern(sale.getFirstSku() + " +1,200 +1,199 +0 +1\n");
    ProcessResult unknownSaleResult =
        ProcessResult.runLauncher("export", "no-such-sale", "--data", stack.getDataDirectory());
    assertThat(unknownSaleResult.exitStatus()).isOne();
    assertThat(unknownSaleResult.stdout()).isEmpty();
    assertThat(unknownSaleResult.stderr()).hasLineCount(1);
  }
}
