package io.seckill.engine.script;

import io.seckill.engine.protocol.ArgumentQuoting;
import io.seckill.engine.protocol.RedisCommandException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first line of a script or library, such as {@code #!lua name=mine}, and the code after it.
 */
record Shebang(List<String> tokens, String code) {
  /** {@code code} retains the line break, so that line numbers are preserved. */
  static @Nullable Shebang of(String source, String errorMessage) {
    if (!source.startsWith("#!")) {
      return null;
    }
    int lineEnd = source.indexOf('\n');
    List<String> tokens =
        lineEnd < 0 ? null : ArgumentQuoting.splitArguments(source.substring(0, lineEnd));
    if (tokens == null) {
      throw RedisCommandException.of(errorMessage);
    }
    return new Shebang(tokens, source.substring(lineEnd));
  }

  String getEngineName() {
    return tokens.getFirst().substring(2);
  }

  List<String> getOptions() {
    return tokens.subList(1, tokens.size());
  }
}
