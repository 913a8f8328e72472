package io.seckill.bench.waitingroom;

import io.seckill.harness.SaleClient;
import io.seckill.harness.SaleEventStreamClient;
import io.seckill.launcher.LauncherException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Keeps event streams of one sale open, each on a virtual thread, and counts their sold-out events.
 */
final class SoldOutSubscribers implements AutoCloseable {
  private final List<SaleEventStreamClient> streams = new ArrayList<>();
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final CountDownLatch pendingStreams;
  private final int streamCount;

  SoldOutSubscribers(int streamCount) {
    this.streamCount = streamCount;
    this.pendingStreams = new CountDownLatch(streamCount);
  }

  void openStreams(SaleClient sale) throws IOException {
    while (streams.size() < streamCount) {
      var stream = new SaleEventStreamClient(sale.operator().createAnonymousClient(), sale);
      streams.add(stream);
      threads.execute(() -> readUntilSoldOut(stream));
    }
  }

  void awaitSoldOut(Duration timeout) throws InterruptedException {
    if (!pendingStreams.await(timeout.toSeconds(), TimeUnit.SECONDS)) {
      throw new LauncherException(
          pendingStreams.getCount()
              + " of "
              + streamCount
              + " streams had no sold-out event within "
              + timeout);
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    threads.close();
    streams.forEach(SaleEventStreamClient::close);
  }

  private void readUntilSoldOut(SaleEventStreamClient stream) {
    try {
      stream.skipPastText("\"soldOut\":true");
      pendingStreams.countDown();
    } catch (IOException failed) {
      // The stream stays pending, so awaitSoldOut reports it.
    }
  }
}
