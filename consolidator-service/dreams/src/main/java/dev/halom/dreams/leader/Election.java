package dev.halom.dreams.leader;

import dev.halom.dreams.ledger.Ledger;
import dev.halom.formats.util.HalomException;
import dev.halom.platform.kafka.KafkaClients;
import dev.halom.platform.kafka.Pause;
import dev.halom.platform.kafka.Topic;
import dev.halom.platform.service.Worker;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Elects as leader the consolidator to which Kafka assigns the ledger's partition. A new leader fences the old one. */
public final class Election implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Election.class);
    private static final Duration POLL = Duration.ofMillis(100);

    /** While no dream is open. A new record of the ledger ends the wait at once. */
    private static final Duration IDLE_POLL = Duration.ofSeconds(2);

    private static final long RETRY_MILLIS = 1_000;
    private static final long WARN_EVERY_MILLIS = 60_000;

    private final DreamConfig config;
    private final Ledger ledger;
    private final Runnable everyPoll;
    private final Worker worker;
    private boolean elected;
    private long warnedAt;

    public Election(DreamConfig config, Ledger ledger, Runnable everyPoll) {
        this.config = config;
        this.ledger = ledger;
        this.everyPoll = everyPoll;
        this.worker = new Worker("dreams", config.context(), this::stand);
    }

    public void start() {
        worker.start();
    }

    /** Learning goes on without dreams, so no failure here ends the process. */
    private void stand() {
        while (worker.running()) {
            // The control record is written after the topics are created, so wait for it.
            if (config.control() == null) {
                Pause.forMillis(POLL.toMillis());
                continue;
            }
            try {
                serve();
            } catch (KafkaException | HalomException | IllegalStateException e) {
                if (worker.running() && config.now() - warnedAt > WARN_EVERY_MILLIS) {
                    warnedAt = config.now();
                    LOG.warn("Dreams are waiting: {}", HalomException.rootMessage(e));
                }
                Pause.forMillis(RETRY_MILLIS);
            }
        }
    }

    private void serve() {
        KafkaConsumer<String, byte[]> member = join();
        Leader leader = null;
        try {
            while (worker.running() && (leader == null || !leader.isOver())) {
                member.poll(leader != null && leader.isIdle() ? IDLE_POLL : POLL);
                everyPoll.run();
                if (elected) {
                    leader = leader == null ? new Leader(config, ledger) : leader;
                    step(leader);
                } else if (leader != null) {
                    return;
                }
            }
        } finally {
            boolean interrupted = Thread.interrupted();
            if (leader != null) {
                leader.close();
            }
            member.close(CloseOptions.timeout(Duration.ofMillis(500)));
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** A call that has been paid for is not given up because Kafka was away for a moment. */
    private static void step(Leader leader) {
        try {
            leader.step();
        } catch (KafkaException e) {
            if (!KafkaClients.isPassing(e)) {
                throw e;
            }
        }
    }

    private KafkaConsumer<String, byte[]> join() {
        elected = false;
        KafkaConsumer<String, byte[]> member = config.context()
                .kafka()
                .reader(Map.of(
                        "group.id",
                        Topic.DREAMS,
                        "group.protocol",
                        "classic",
                        "partition.assignment.strategy",
                        CooperativeStickyAssignor.class.getName(),
                        "session.timeout.ms",
                        6_000,
                        "heartbeat.interval.ms",
                        2_000,
                        "auto.offset.reset",
                        "latest",
                        "fetch.max.wait.ms",
                        2_000));
        member.subscribe(List.of(Topic.DREAMS), new ConsumerRebalanceListener() {
            @Override
            public void onPartitionsAssigned(Collection<TopicPartition> added) {
                elected = !member.assignment().isEmpty();
            }

            @Override
            public void onPartitionsRevoked(Collection<TopicPartition> revoked) {
                // It keeps leading until the rebalance ends, since it may well be chosen again.
            }
        });
        return member;
    }

    @Override
    public void close() {
        worker.close();
    }
}
