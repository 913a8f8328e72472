package io.seckill.domain.order;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code ord_SALE_EPOCH_NUMBER}. The prefix keeps spreadsheets from reading a number or a date. */
public final class OrderIds {
  private static final Pattern ORDER_ID_PATTERN =
      Pattern.compile("ord_([A-Za-z0-9._-]{1,64})_\\d+_\\d+");

  private OrderIds() {}

  public static String format(String saleId, long epoch, long number) {
    return "ord_" + saleId + "_" + epoch + "_" + number;
  }

  /** Returns the sale id in {@code orderId}, or null if it is not a valid order id. */
  public static @Nullable String parseSaleId(String orderId) {
    Matcher matcher = ORDER_ID_PATTERN.matcher(orderId);
    return matcher.matches() ? matcher.group(1) : null;
  }
}
