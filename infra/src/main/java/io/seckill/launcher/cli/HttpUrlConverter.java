package io.seckill.launcher.cli;

import java.net.URI;
import picocli.CommandLine;

/** Parses an option value as an http or https URL. */
final class HttpUrlConverter implements CommandLine.ITypeConverter<URI> {
  @Override
  public URI convert(String text) {
    if (!text.matches("https?://[^/\\s]+\\S*")) {
      throw new CommandLine.TypeConversionException("'" + text + "' is not an http or https URL");
    }
    return URI.create(text);
  }
}
