package io.seckill.orders;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads the golden files of format version 1. They are never edited. */
public final class OrderServiceGoldenFiles {
  private static final Path VERSION_1 = Path.of("src/test/resources/formats/v1");

  private OrderServiceGoldenFiles() {}

  public static String readText(String fileName) {
    try {
      return Files.readString(VERSION_1.resolve(fileName));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static List<String> readLines(String fileName) {
    return readText(fileName).lines().toList();
  }

  public static Order readOrder() {
    return Json.read(readText("order.json").getBytes(UTF_8), Order.class);
  }
}
