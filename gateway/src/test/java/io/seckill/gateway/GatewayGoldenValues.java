package io.seckill.gateway;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/** Tokens, cookies, Redis keys and Redis values that release 0.1.0 wrote. */
public final class GatewayGoldenValues {
  private static final Path FILE = Path.of("src/test/resources/formats/v1/shopper-data.properties");

  private GatewayGoldenValues() {}

  public static String getValue(String name) {
    try (Reader reader = Files.newBufferedReader(FILE)) {
      Properties values = new Properties();
      values.load(reader);
      return requireNonNull(values.getProperty(name), name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
