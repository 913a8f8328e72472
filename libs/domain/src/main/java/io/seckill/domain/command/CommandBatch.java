package io.seckill.domain.command;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.domain.sale.Head;
import java.util.List;

/** Commands for one sale, in arrival order. */
public record CommandBatch(List<SaleCommand> commands) {
  public static final int MAX_COMMANDS = 512;

  /** One result for each command, in the same order. All are durable as of {@code head}. */
  public record Result(Head head, @JsonProperty("answers") List<CommandResult> results) {}

  public static String getPath(String saleId) {
    return "/internal/sales/" + saleId + "/commands";
  }
}
