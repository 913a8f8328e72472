package io.seckill.engine.server;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/**
 * Bounds the total unsent bytes of all clients by closing those with the largest output buffers.
 */
final class OutputBufferLimiter {
  private final Collection<ClientSession> clients;

  /** An upper bound: sockets drain without updating it. */
  private long totalBytes;

  OutputBufferLimiter(Collection<ClientSession> clients) {
    this.clients = clients;
  }

  void addBytes(long bytes) {
    totalBytes += bytes;
  }

  void enforceLimit() {
    if (totalBytes <= MemoryLimiter.MAX_TOTAL_OUTPUT_BYTES) {
      return;
    }
    List<ClientConnection> connections =
        clients.stream().map(client -> requireNonNull(client.connection)).toList();
    connections.forEach(ClientConnection::updateUnsentBytes);
    connections.stream()
        .sorted(Comparator.comparingLong(ClientConnection::getUnsentBytes).reversed())
        .takeWhile(connection -> totalBytes > MemoryLimiter.MAX_TOTAL_OUTPUT_BYTES)
        .forEachOrdered(ClientConnection::closeForOutputLimit);
  }
}
