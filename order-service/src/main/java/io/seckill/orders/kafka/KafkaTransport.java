package io.seckill.orders.kafka;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.Scheduled;
import io.seckill.domain.error.ErrorCode;
import io.seckill.orders.ingest.CommitIngestor;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.runtime.concurrent.BackgroundLoop;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.TopicPartition;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Manages the Kafka clients. In Kafka mode every commit goes through the topic. In list mode none
 * does, but a previously used topic is consumed until it is empty.
 */
@Singleton
public final class KafkaTransport {
  private static final Logger LOG = Logger.getLogger(KafkaTransport.class);

  private final Transactions transactions;
  private final CommitIngestor ingestor;
  private final InstallationRepository installation;
  private final BackgroundLoop sessionLoop;

  /** Held to open or close the session. */
  private final Lock sessionLock = new ReentrantLock();

  private volatile KafkaSettings settings = KafkaSettings.of(System.getenv());
  private volatile @Nullable KafkaSession session;

  /** In list mode: true if there is no previous topic, or its brokers are unreachable. */
  private volatile boolean isDrainSkipped;

  private boolean stopped;

  KafkaTransport(
      Transactions transactions, CommitIngestor ingestor, InstallationRepository installation) {
    this.transactions = transactions;
    this.ingestor = ingestor;
    this.installation = installation;
    // In list mode the task normally queries only Postgres, so its failures must not name Kafka.
    String taskName = isEnabled() ? "kafka-session" : "earlier-queue-drain";
    this.sessionLoop = new BackgroundLoop(taskName, Duration.ofSeconds(1), this::reconcileSession);
  }

  void startLoop(@Observes StartupEvent event) {
    sessionLoop.start();
  }

  void stopTransport(@Observes ShutdownEvent event) {
    sessionLoop.close();

    // The lock's holder may be blocked on a broker, and shutdown must not wait for it.
    if (sessionLock.tryLock()) {
      try {
        stopped = true;
        closeSession();
      } finally {
        sessionLock.unlock();
      }
    }
  }

  /** Applies {@code newSettings} as a service restart would. */
  void restartWithSettings(KafkaSettings newSettings) {
    sessionLock.lock();
    try {
      isDrainSkipped = false;
      settings = newSettings;
      closeSession();
    } finally {
      sessionLock.unlock();
    }
    sessionLoop.wakeUp();
  }

  /** Whether commits are published to Kafka. */
  public boolean isEnabled() {
    return settings.brokers() != null;
  }

  /**
   * Blocks until {@code entries} are durable, so that the caller may remove them from the outbox.
   */
  public void publishEntries(String saleId, List<byte[]> entries) {
    KafkaSession currentSession = session;
    KafkaCommitPublisher publisher = currentSession == null ? null : currentSession.publisher();
    if (publisher == null) {
      throw ErrorCode.UNAVAILABLE
          .withDetail("Kafka at " + settings.brokers() + " is not connected yet")
          .toException();
    }
    publisher.publishEntries(saleId, entries);
  }

  /**
   * Returns a condition that is true once Postgres has every record that the topic held at its
   * first evaluation. It is not thread-safe.
   */
  public BooleanSupplier createBarrier() {
    Map<TopicPartition, Long> endOffsets = new HashMap<>();
    return () -> {
      KafkaSession currentSession = session;
      if (currentSession == null || isDrainSkipped) {
        return isDrainSkipped;
      }
      if (endOffsets.isEmpty()) {
        endOffsets.putAll(currentSession.topic().readEndOffsets());
      }
      return currentSession.topic().isConsumedUpTo(endOffsets);
    };
  }

  private boolean reconcileSession() {
    sessionLock.lock();
    try {
      if (!stopped) {
        String brokers = settings.brokers();
        if (brokers == null) {
          transactions
              .call(installation::findTopicUsage)
              .ifPresentOrElse(this::drainPreviousTopic, this::stopDraining);
        } else {
          // Recorded before the first commit is published, and on every run as a heartbeat.
          openSession(brokers, transactions.call(() -> installation.recordTopicUsage(settings)))
              .createTopicIfMissing();
        }
      }
      return false;
    } finally {
      sessionLock.unlock();
    }
  }

  private void drainPreviousTopic(InstallationRepository.TopicUsage usage) {
    KafkaCommitTopic topic;
    boolean isDrained;
    try {
      topic = openSession(usage.brokers(), usage.topic());
      isDrained = topic.isConsumedUpTo(topic.readEndOffsets());
    } catch (RuntimeException e) {
      // The brokers may have been removed permanently. Commits left on them appear as a sequence
      // gap.
      isDrainSkipped = true;
      throw e;
    }
    isDrainSkipped = false;
    if (isDrained && usage.isAbandoned()) {
      LOG.infof("Kafka topic %s is drained, and no longer needed", usage.topic());
      transactions.run(installation::clearAbandonedTopic);
      topic.deleteConsumedRecords();
    }
  }

  private void stopDraining() {
    isDrainSkipped = true;
    closeSession();
  }

  private KafkaCommitTopic openSession(String brokers, String topicName) {
    KafkaSession currentSession = session;
    if (currentSession == null) {
      currentSession =
          KafkaSession.open(settings.withTopic(brokers, topicName), ingestor, isEnabled());
      session = currentSession;
      LOG.infof("%s Kafka topic %s at %s", isEnabled() ? "Using" : "Draining", topicName, brokers);
    }
    return currentSession.topic();
  }

  private void closeSession() {
    KafkaSession currentSession = session;
    session = null;
    if (currentSession != null) {
      currentSession.close();
    }
  }

  @Scheduled(identity = "kafka-topic-purge", every = "5s", concurrentExecution = SKIP)
  @RunOnVirtualThread
  void purgeTopic() {
    KafkaSession currentSession = session;
    if (currentSession != null) {
      currentSession.topic().deleteConsumedRecords();
    }
  }
}
