package io.seckill.bench.statistics;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** The sorted values of one metric over several rounds. */
public record MetricSamples(List<Double> values) {
  public static <T> MetricSamples of(List<T> rounds, ToDoubleFunction<T> metric) {
    return new MetricSamples(rounds.stream().mapToDouble(metric).sorted().boxed().toList());
  }

  public double getMedian() {
    return (values.get((values.size() - 1) / 2) + values.get(values.size() / 2)) / 2;
  }

  /** The ratio of the medians. */
  public String formatRatioTo(MetricSamples other) {
    return String.format(Locale.ROOT, "%.2fx", getMedian() / other.getMedian());
  }

  /** Formats {@code value} with three significant digits. */
  public static String formatRoundedValue(double value) {
    return NumberFormat.getInstance(Locale.US).format(new BigDecimal(value, new MathContext(3)));
  }

  /** The median, with the minimum and the maximum. */
  @Override
  public String toString() {
    return formatRoundedValue(getMedian())
        + (values.size() == 1
            ? ""
            : " ("
                + formatRoundedValue(values.getFirst())
                + "–"
                + formatRoundedValue(values.getLast())
                + ")");
  }
}
