package io.seckill.engine.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.engine.protocol.ArgumentQuoting;
import io.seckill.engine.protocol.ByteStrings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Reads a {@code redis.conf} and the command line options, which take precedence. */
public final class EngineConfigReader {
  private static final int MAX_INCLUDE_DEPTH = 16;
  private static final String BYTE_ORDER_MARK = ByteStrings.toLatin1("\uFEFF".getBytes(UTF_8));

  private final EngineConfig config = new EngineConfig();
  private boolean saveOptionSeen;
  private int includeDepth;

  private EngineConfigReader() {}

  public static EngineConfig readConfig(String... args) {
    EngineConfigReader reader = new EngineConfigReader();
    List<String> tokens = Stream.of(args).map(EngineConfigReader::toBinaryString).toList();
    int index = 0;
    if (args.length > 0 && !args[0].startsWith("--")) {
      reader.readFile(args[index++]);
      reader.config.file = toBinaryString(Path.of(args[0]).toAbsolutePath().toString());
      reader.saveOptionSeen = false;
    }
    while (index < args.length) {
      if (!args[index].startsWith("--")) {
        throw new EngineStartupException(
            "Expected an option such as --port, not "
                + ArgumentQuoting.quoteArgument(tokens.get(index)));
      }
      // The first token after an option is its value, even if it starts with two dashes.
      int endIndex = Math.min(index + 2, args.length);
      while (endIndex < args.length && !args[endIndex].startsWith("--")) {
        endIndex++;
      }
      reader.setOption(
          "Command line", tokens.get(index).substring(2), tokens.subList(index + 1, endIndex));
      index = endIndex;
    }
    String dataDirectory = reader.config.getPath("dir").toAbsolutePath().normalize().toString();
    reader.config.applyChanges(Map.of("dir", toBinaryString(dataDirectory)));
    return reader.config;
  }

  private static String toBinaryString(String text) {
    return ByteStrings.toLatin1(text.getBytes(UTF_8));
  }

  private void readFile(String name) {
    String text;
    try {
      text = ByteStrings.toLatin1(Files.readAllBytes(Path.of(name)));
    } catch (IOException | InvalidPathException e) {
      throw new EngineStartupException(
          "Cannot read the configuration file " + name + ": " + e.getClass().getSimpleName(), e);
    }
    if (text.indexOf(0) >= 0) {
      throw new EngineStartupException(name + " is not plain text: save it as UTF-8");
    }
    int lineNumber = 0;
    for (String line : text.substring(text.startsWith(BYTE_ORDER_MARK) ? 3 : 0).lines().toList()) {
      String sourceLocation = name + ", line " + ++lineNumber;
      List<String> tokens =
          line.strip().startsWith("#") ? List.of() : ArgumentQuoting.splitArguments(line);
      if (tokens == null) {
        throw new EngineStartupException(sourceLocation + ": unbalanced quotes");
      }
      if (!tokens.isEmpty()) {
        setOption(sourceLocation, tokens.getFirst(), tokens.subList(1, tokens.size()));
      }
    }
  }

  private void setOption(String sourceLocation, String rawName, List<String> tokens) {
    String name = rawName.toLowerCase(Locale.ROOT);
    if (name.equals("include") && tokens.size() == 1) {
      if (++includeDepth > MAX_INCLUDE_DEPTH) {
        throw new EngineStartupException(
            sourceLocation
                + ": the files include each other, or exceed the include depth of "
                + MAX_INCLUDE_DEPTH);
      }
      readFile(new String(ByteStrings.of(tokens.getFirst()), UTF_8));
      includeDepth--;
      return;
    }
    ConfigOption option = ConfigOption.getOptionsByName().get(name);
    if (option == null) {
      boolean unsupported = name.matches("(tls|cluster|sentinel)(-[\\w-]+)?");
      throw new EngineStartupException(
          sourceLocation
              + (unsupported ? ": this engine does not support " : ": unknown option ")
              + ArgumentQuoting.quoteArgument(name));
    }
    if (tokens.isEmpty() || (tokens.size() > 1 && !option.acceptsMultipleValues())) {
      throw new EngineStartupException(
          sourceLocation + ": " + name + " takes one value, not " + tokens.size());
    }
    String value = String.join(" ", tokens);
    if (name.equals("save")) {
      value = saveOptionSeen && !value.isEmpty() ? config.getString("save") + " " + value : value;
      saveOptionSeen = true;
    }
    try {
      config.applyChanges(Map.of(option.getName(), config.validateValue(option, value)));
    } catch (IllegalArgumentException e) {
      throw new EngineStartupException(sourceLocation + ": " + name + ": " + e.getMessage(), e);
    }
  }
}
