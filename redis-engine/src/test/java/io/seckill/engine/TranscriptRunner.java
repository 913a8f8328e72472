package io.seckill.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.seckill.engine.protocol.ArgumentQuoting;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs lines of the form {@code [CLIENT: ]COMMAND[ -> REPLY]} against a server.
 *
 * <ul>
 *   <li>Clients are numbered, 1 by default, and {@code {2}} is replaced by the id of client 2.
 *   <li>A reply has the format of {@link RespTestClient}, and {@code ...} matches any text. If
 *       omitted, any non-error reply matches. It may also be {@code waits}, {@code nothing} or
 *       {@code closed}.
 *   <li>With no command, the next reply is read. There are also {@code until COMMAND}, {@code raw
 *       BYTES} and {@code disconnect}.
 * </ul>
 */
final class TranscriptRunner implements AutoCloseable {
  private final int port;
  private final Map<Integer, RespTestClient> clients = new HashMap<>();
  private final Map<String, String> clientIds = new HashMap<>();

  TranscriptRunner(int port) {
    this.port = port;
    getClient(0);
  }

  /** Client 0 is reserved for inspecting the server. */
  RespTestClient getClient(int clientNumber) {
    return clients.computeIfAbsent(
        clientNumber,
        ignoredKey -> {
          RespTestClient client = new RespTestClient(port);
          clientIds.put("{" + clientNumber + "}", client.callCommand("CLIENT ID").substring(1));
          return client;
        });
  }

  void runLines(String lines) {
    for (String line :
        lines.lines().filter(text -> !text.isBlank() && !text.startsWith("#")).toList()) {
      String[] commandAndReply = line.split(" +-> ", 2);
      boolean hasClientNumber = line.matches("\\d:.*");
      RespTestClient client = getClient(hasClientNumber ? line.charAt(0) - '0' : 1);
      List<String> args =
          ArgumentQuoting.splitArguments(commandAndReply[0].substring(hasClientNumber ? 2 : 0))
              .stream()
              .map(arg -> clientIds.getOrDefault(arg, arg))
              .toList();
      runLine(line, client, args, commandAndReply.length == 1 ? null : commandAndReply[1]);
    }
  }

  private void runLine(String line, RespTestClient client, List<String> args, String expected) {
    switch (args.isEmpty() ? "" : args.getFirst()) {
      case "" -> {}
      case "raw" -> client.writeRawBytes(args.get(1));
      case "disconnect" -> {
        client.close();
        return;
      }
      case "until" -> {
        waitUntil(() -> matchesReply(expected, client.callCommand(args.subList(1, args.size()))));
        return;
      }
      default -> {
        if ("waits".equals(expected)) {
          int initialBlockedCount = countBlockedClients();
          client.sendCommand(args);
          waitUntil(() -> countBlockedClients() > initialBlockedCount);
          return;
        }
        client.sendCommand(args);
      }
    }
    if (!"nothing".equals(expected)) {
      String reply = client.readReply();
      assertThat(matchesReply(expected, reply))
          .as("%s%n  but got %s", line, escapeReply(reply))
          .isTrue();
    }
  }

  private int countBlockedClients() {
    return Integer.parseInt(getClient(0).getInfoField("blocked_clients"));
  }

  private static boolean matchesReply(String expected, String reply) {
    if (expected == null) {
      return !reply.matches("(?s)-[A-Z].*|closed");
    }
    String pattern =
        Stream.of(expected.split("\\.{3}", -1))
            .map(Pattern::quote)
            .collect(Collectors.joining(".*"));
    return escapeReply(reply).matches(pattern);
  }

  private static String escapeReply(String reply) {
    return reply.isEmpty()
        ? "\"\""
        : Pattern.compile("[^ -~]")
            .matcher(reply)
            .replaceAll(
                nonPrintable ->
                    Matcher.quoteReplacement(
                        ArgumentQuoting.quoteArgument(nonPrintable.group()).replace("\"", "")));
  }

  static void waitUntil(Callable<Boolean> condition) {
    await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofSeconds(60))
        .until(condition);
  }

  @Override
  public void close() {
    clients.values().forEach(RespTestClient::close);
  }
}
