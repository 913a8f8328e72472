package io.seckill.engine;

import io.seckill.engine.protocol.ArgumentQuoting;
import io.seckill.engine.protocol.ByteStrings;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Generates seeded commands from the templates in {@code commands.txt}, and mutates one in seven.
 */
final class RandomRedisCommandGenerator {
  private static final String[] INVALID_ARGS = {
    "",
    "x",
    "-1",
    "0",
    "1.5",
    "nan",
    "-inf",
    "(",
    "99999999999999999999",
    "-9223372036854775807",
    "COUNT",
    "LIMIT",
    "NX",
    "01"
  };
  private static final List<String> TYPES =
      List.of("string", "hash", "list", "set", "zset", "stream");

  private record Template(String keyPrefix, List<String> tokens) {}

  private final List<Template> templates = new ArrayList<>();
  private final Random random;
  private int idCounter;

  RandomRedisCommandGenerator(long seed) {
    random = new Random(seed);
    String keyPrefix = "";
    for (String line : readResourceLines("commands.txt")) {
      if (line.startsWith("=")) {
        keyPrefix = line.substring(2);
      } else {
        templates.add(new Template(keyPrefix, ArgumentQuoting.splitArguments(line)));
      }
    }
  }

  static List<String> readResourceLines(String resource) {
    try (InputStream in = RandomRedisCommandGenerator.class.getResourceAsStream(resource)) {
      return ByteStrings.toLatin1(in.readAllBytes())
          .lines()
          .filter(line -> !line.startsWith("#"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<String> generateCommand() {
    Template template = templates.get(random.nextInt(templates.size()));
    List<String> tokens = new ArrayList<>();
    for (String token : template.tokens) {
      if (!token.startsWith("[") || random.nextInt(5) < 2) {
        expandToken(token.replaceAll("^\\[|]$", ""), template.keyPrefix, tokens);
      }
    }
    // If mutated, these would return random results, mix scores in a lexicographic set, or depend
    // on the processor or the Redis version.
    if (tokens.size() > 1
        && random.nextInt(7) == 0
        && !(tokens.get(0) + " " + tokens.get(1))
            .matches("(?s)(.RAND|EVAL|\\w+FLOAT|XSETID|ZADD lex).*")) {
      int index = random.nextInt(1, tokens.size());
      switch (random.nextInt(4)) {
        case 0 -> tokens.removeLast();
        case 1 -> tokens.add(pickRandomChoice(INVALID_ARGS));
        default ->
            tokens.set(
                index,
                index == 1 || tokens.get(index).matches("[a-z]+\\d")
                    ? tokens.get(index)
                    : pickRandomChoice(INVALID_ARGS));
      }
    }
    return tokens;
  }

  private void expandToken(String token, String keyPrefix, List<String> tokens) {
    // In "A,x|y" the alternatives are values; in "A,x|B,y" and "A|B,y" they are whole tokens.
    boolean choosesWholeToken = token.matches(".*\\|[A-Z]+,.*");
    for (String part :
        (choosesWholeToken ? pickRandomChoice(token.split("\\|", -1)) : token).split(",", -1)) {
      tokens.add(substitutePlaceholder(pickRandomChoice(part.split("\\|", -1)), keyPrefix));
    }
  }

  private String substitutePlaceholder(String token, String keyPrefix) {
    return switch (token) {
      case "k" -> generateKey(keyPrefix);
      case "m" -> pickRandomChoice("a", "b", "c", "d", "e", "1", "2", "10", "");
      case "v" ->
          pickRandomChoice(
              "",
              "7",
              "-3",
              "abc",
              "a\0\u00ff\r\n",
              "banana",
              "z".repeat(300),
              "9223372036854775807");
      case "i" -> "" + random.nextInt(-4, 7);
      case "c" -> "" + random.nextInt(30);
      case "n" ->
          pickRandomChoice(
              "0", "1", "-1", "100", "-77", "4611686018427387904", "9223372036854775807");
      case "t" -> pickRandomChoice("1", "9000000000000", "9000000000400", "9100000000000");
      case "f" -> pickRandomChoice("0", "1", "-2", "1.5", "0.1", "1e20", "inf", "-inf", "3");
      case "b" ->
          pickRandomChoice("", "", "(") + pickRandomChoice("-inf", "+inf", "0", "1", "1.5", "3");
      case "l" -> pickRandomChoice("-", "+", "[a", "(a", "[c", "(d", "[");
      case "x" -> "" + random.nextInt(-200_000, 200_000) / 9973.0;
      case "y" -> "" + random.nextInt(300_000, 800_000) / 9973.0;
      case "r" -> pickRandomChoice("0", "300", "1500", "4000", "30000");
      case "g" -> pickRandomChoice("g1", "g1", "g2");
      case "u" -> pickRandomChoice("u1", "u2");
      case "e" -> (++idCounter / 2) + pickRandomChoice("-1", "-*", "");
      case "d" -> Math.max(0, idCounter / 2 - random.nextInt(8)) + pickRandomChoice("-1", "-0", "");
      default -> token;
    };
  }

  private String generateKey(String keyPrefix) {
    boolean useRandomType =
        keyPrefix.equals("any") || (TYPES.contains(keyPrefix) && random.nextInt(15) == 0);
    return (useRandomType ? TYPES.get(random.nextInt(TYPES.size())) : keyPrefix)
        + random.nextInt(1, 4);
  }

  private String pickRandomChoice(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
