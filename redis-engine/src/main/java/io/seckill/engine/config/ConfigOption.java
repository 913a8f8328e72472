package io.seckill.engine.config;

import static java.util.Objects.requireNonNull;

import io.seckill.engine.protocol.ArgumentQuoting;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisNumbers;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One line of {@code options.txt}: an option's names, value type and default value. */
public record ConfigOption(List<String> names, String valueType, String defaultValue, Mode mode) {
  /** How the engine treats an option. */
  public enum Mode {
    IMMUTABLE,
    MUTABLE,
    UNSUPPORTED,
    IGNORED
  }

  private static final Pattern BYTE_SIZE_PATTERN = Pattern.compile("(?i)(\\d{1,18})(b|[kmg]b?)?");
  private static final String EVENT_CLASSES = "g$lshzxetd";
  private static final Map<String, ConfigOption> OPTIONS_BY_NAME = loadOptions();

  /** Returns the options by name and by alias. */
  public static Map<String, ConfigOption> getOptionsByName() {
    return OPTIONS_BY_NAME;
  }

  private static Map<String, ConfigOption> loadOptions() {
    Map<String, ConfigOption> options = new LinkedHashMap<>();
    try (InputStream in = requireNonNull(ConfigOption.class.getResourceAsStream("options.txt"))) {
      Mode mode = Mode.IMMUTABLE;
      for (String line : ByteStrings.toLatin1(in.readAllBytes()).lines().toList()) {
        if (line.startsWith("[")) {
          mode = Mode.valueOf(line.split("\\W", -1)[1].toUpperCase(Locale.ROOT));
        } else if (!line.isEmpty() && !line.startsWith("#")) {
          List<String> tokens = requireNonNull(ArgumentQuoting.splitArguments(line));
          ConfigOption option =
              new ConfigOption(
                  List.of(tokens.get(0).split(",", -1)), tokens.get(1), tokens.get(2), mode);
          option.names.forEach(name -> options.put(name, option));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Collections.unmodifiableMap(options);
  }

  public String getName() {
    return names.getFirst();
  }

  boolean acceptsMultipleValues() {
    return List.of("words", "points", "limits").contains(valueType);
  }

  /**
   * Returns {@code value} in the form that {@code CONFIG GET} reports.
   *
   * @throws IllegalArgumentException with Redis's error message if {@code value} is invalid
   */
  String normalizeValue(String value, String currentValue) {
    String normalizedValue =
        switch (valueType) {
          case "text", "words" -> value;
          case "file" -> validateFileName(value);
          case "points" -> normalizeSavePoints(value);
          case "limits" -> normalizeOutputLimits(value, currentValue);
          case "events" -> normalizeEvents(value);
          default ->
              valueType.contains("|") ? normalizeChoice(value) : Long.toString(parseNumber(value));
        };
    requireCondition(
        mode != Mode.UNSUPPORTED || normalizedValue.equals(defaultValue),
        "this engine does not support '" + getName() + "', and to ignore it would be unsafe");
    return normalizedValue;
  }

  private String validateFileName(String value) {
    requireCondition(
        value.matches("[^/\\\\\\x00]+"), getName() + " can't be a path, just a filename");
    return value;
  }

  private String normalizeChoice(String value) {
    String lowerCaseValue = value.toLowerCase(Locale.ROOT);
    requireCondition(
        List.of(valueType.split("\\|", -1)).contains(lowerCaseValue),
        valueType.equals("yes|no")
            ? "argument must be 'yes' or 'no'"
            : "argument(s) must be one of the following: " + valueType.replace("|", ", "));
    return lowerCaseValue;
  }

  private long parseNumber(String value) {
    boolean isByteSize = valueType.startsWith("bytes:");
    String[] range =
        isByteSize
            ? new String[] {valueType.substring(6), "" + Long.MAX_VALUE}
            : valueType.split("\\.\\.", -1);
    requireCondition(
        isByteSize || RedisNumbers.isInteger(ByteStrings.of(value)),
        "argument couldn't be parsed into an integer");
    long number = isByteSize ? parseByteSize(value) : Long.parseLong(value);
    requireCondition(
        number >= Long.parseLong(range[0]) && number <= Long.parseLong(range[1]),
        "argument must be between " + range[0] + " and " + range[1] + " inclusive");
    return number;
  }

  private static long parseByteSize(String value) {
    Matcher matcher = BYTE_SIZE_PATTERN.matcher(value);
    requireCondition(matcher.matches(), "argument must be a memory value");
    String unit = Objects.requireNonNullElse(matcher.group(2), "b").toLowerCase(Locale.ROOT);
    long scale = (long) Math.pow(unit.length() == 2 ? 1024 : 1000, "bkmg".indexOf(unit.charAt(0)));
    long quantity = Long.parseLong(matcher.group(1));
    requireCondition(quantity <= Long.MAX_VALUE / scale, "argument must be a memory value");
    return quantity * scale;
  }

  private static String normalizeSavePoints(String value) {
    requireCondition(
        value.matches("( *[1-9]\\d{0,14} +\\d{1,18}\\b)* *"), "Invalid save parameters");
    return value.strip().replaceAll(" +", " ");
  }

  private static String normalizeOutputLimits(String value, String currentValue) {
    String[] tokens = value.strip().split(" +", -1);
    requireCondition(
        tokens.length % 4 == 0, "Wrong number of arguments in buffer limit configuration.");
    String[] mergedTokens = currentValue.split(" ", -1);
    for (int i = 0; i < tokens.length; i += 4) {
      int index =
          List.of(mergedTokens)
              .indexOf(tokens[i].toLowerCase(Locale.ROOT).replace("replica", "slave"));
      requireCondition(
          index >= 0 && !mergedTokens[index].matches("\\d+"),
          "Invalid client class specified in buffer limit configuration.");
      requireCondition(
          BYTE_SIZE_PATTERN.matcher(tokens[i + 1]).matches()
              && BYTE_SIZE_PATTERN.matcher(tokens[i + 2]).matches()
              && tokens[i + 3].matches("\\d{1,9}"),
          "Error in hard, soft or soft_seconds setting in buffer limit configuration.");
      mergedTokens[index + 1] = Long.toString(parseByteSize(tokens[i + 1]));
      mergedTokens[index + 2] = Long.toString(parseByteSize(tokens[i + 2]));
      mergedTokens[index + 3] = tokens[i + 3];
    }
    return String.join(" ", mergedTokens);
  }

  private static String normalizeEvents(String value) {
    requireCondition(
        value.matches("[Ag$lshzxeKEtmdn]*"),
        "Invalid event class character. Use 'Ag$lshzxeKEtmdn'.");
    String expandedClasses = expandEvents(value);
    String orderedClasses =
        (EVENT_CLASSES + "nKEm")
            .chars()
            .filter(character -> expandedClasses.indexOf(character) >= 0)
            .mapToObj(Character::toString)
            .collect(Collectors.joining());
    return orderedClasses.replace(EVENT_CLASSES, "A");
  }

  static String expandEvents(String value) {
    return value.replace("A", EVENT_CLASSES);
  }

  private static void requireCondition(boolean condition, String errorMessage) {
    if (!condition) {
      throw new IllegalArgumentException(errorMessage);
    }
  }
}
