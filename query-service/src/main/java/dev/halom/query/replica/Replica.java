package dev.halom.query.replica;

import dev.halom.formats.item.Rules;
import dev.halom.formats.json.NewerFormatException;
import dev.halom.platform.http.Problem;
import dev.halom.platform.kafka.Topic;
import dev.halom.platform.service.ServiceContext;
import dev.halom.platform.service.Worker;
import dev.halom.platform.storage.RocksBudget;
import io.micrometer.core.instrument.Counter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One generation's lessons topic in a local store, and the thread that keeps it up to date. */
final class Replica implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Replica.class);
    private static final Duration POLL = Duration.ofSeconds(1);
    private static final long ASK_EVERY_NANOS = Duration.ofSeconds(15).toNanos();

    /** An item can take over 100 KB, and a poll holds all its records unpacked. */
    private static final int RECORDS_PER_POLL = 250;

    /** With no automatic reset, a log that has lost records that this replica holds is noticed. */
    private static final Map<String, Object> READER = Map.of(
            "auto.offset.reset",
            "none",
            "max.poll.records",
            RECORDS_PER_POLL,
            "fetch.max.bytes",
            8 << 20,
            "fetch.max.wait.ms",
            2_000);

    /**
     * What a replica was made from. Under any other origin its positions would mean other records.
     *
     * @param topicId tells a topic from an earlier one of the same name
     */
    record Origin(int generation, Rules rules, int partitions, String topic, String topicId) {}

    private final Origin origin;
    private final Path folder;
    private final ServiceContext context;
    private final LessonStore store;
    private final Worker worker;
    private final Counter skipped;
    private final Map<Integer, Long> positions = new ConcurrentHashMap<>();
    private volatile long caughtUpAt;
    private volatile boolean caughtUp;
    private volatile boolean stale;
    private volatile String newerFormat = "";
    private volatile double lag = Double.NaN;

    Replica(Origin origin, Path folder, ServiceContext context, RocksBudget rocks) {
        this.origin = origin;
        this.folder = folder;
        this.context = context;
        skipped = ReplicaMetrics.skipped(context.metrics());
        worker = new Worker("query-replica-" + origin.generation(), context, this::follow);
        store = new LessonStore(folder, origin.rules(), rocks);
        try {
            restore();
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    private void restore() {
        for (int partition = 0; partition < origin.partitions(); partition++) {
            positions.put(partition, store.number(StoreKeys.position(partition)));
        }
        caughtUpAt = store.number(StoreKeys.CAUGHT_UP_AT);
        if (caughtUpAt == 0) {
            // An empty replica has missed nothing so far.
            caughtUpAt = context.clock().millis();
            store.setNumber(StoreKeys.CAUGHT_UP_AT, caughtUpAt);
        }
        if (store.number(StoreKeys.INCOMPLETE) != 0) {
            markStale("it skipped records that this build may be able to read");
        }
    }

    /** Only once the origin has been checked against the cluster. */
    void startFollowing() {
        worker.start();
    }

    private void follow() {
        try (KafkaConsumer<String, byte[]> reader = context.kafka().reader(READER)) {
            List<TopicPartition> partitions = IntStream.range(0, origin.partitions())
                    .mapToObj(number -> new TopicPartition(origin.topic(), number))
                    .toList();
            reader.assign(partitions);
            for (TopicPartition partition : partitions) {
                long position = positions.getOrDefault(partition.partition(), 0L);
                if (position == 0) {
                    reader.seekToBeginning(List.of(partition));
                } else {
                    reader.seek(partition, position);
                }
            }
            while (worker.running() && !isStale()) {
                followAWhile(reader, partitions);
            }
        } catch (OffsetOutOfRangeException e) {
            markStale("Kafka no longer has records that it holds");
        } catch (NewerFormatException e) {
            newerFormat = String.valueOf(e.getMessage());
        } catch (Problem e) {
            // The store has noted its damage, and another will be built.
            if (!isDamaged()) {
                throw e;
            }
        } finally {
            lag = Double.NaN;
        }
    }

    /** Asks where the topic ends, then reads for a while. Unlike a poll, the question fails while Kafka is away. */
    private void followAWhile(KafkaConsumer<String, byte[]> reader, List<TopicPartition> partitions) {
        Map<TopicPartition, Long> ends = reader.endOffsets(partitions);
        long askedAt = context.clock().millis();
        long until = System.nanoTime() + ASK_EVERY_NANOS;
        if (askedAt - caughtUpAt > Topic.TOMBSTONE_RETENTION.toMillis()) {
            markStale("it has been away for so long that it may have missed deletions");
            return;
        }
        if (ends.entrySet().stream()
                .anyMatch(end -> positions.getOrDefault(end.getKey().partition(), 0L) > end.getValue())) {
            markStale("Kafka no longer has records that it holds");
            return;
        }
        do {
            caughtUp = caughtUp || hasReached(ends);
            apply(reader.poll(POLL));
            lag = (double) partitions.stream()
                    .mapToLong(partition -> reader.currentLag(partition).orElse(0))
                    .sum();
        } while (worker.running() && !isStale() && System.nanoTime() < until);
        if (hasReached(ends)) {
            store.setNumber(StoreKeys.CAUGHT_UP_AT, askedAt);
            caughtUpAt = askedAt;
            store.watched().dropOld(askedAt);
        }
    }

    private void markStale(String reason) {
        LOG.warn("The replica of generation {} must be rebuilt: {}", origin.generation(), reason);
        stale = true;
    }

    /** For good: the topic that it was made from is gone. */
    void stopFollowing() {
        stale = true;
    }

    private void apply(ConsumerRecords<String, byte[]> records) {
        if (records.nextOffsets().isEmpty()) {
            return;
        }
        Map<String, byte @Nullable []> latest = new TreeMap<>();
        records.forEach(record -> latest.put(Objects.requireNonNullElse(record.key(), ""), record.value()));
        Map<Integer, Long> next = new HashMap<>();
        records.nextOffsets().forEach((partition, offset) -> next.put(partition.partition(), offset.offset()));
        long skippedBefore = store.skipped();
        store.apply(latest, next);
        skipped.increment((double) (store.skipped() - skippedBefore));
        // Last, so that whoever sees the position also sees the records, and finds cached answers out of date.
        positions.putAll(next);
    }

    boolean hasReached(Map<TopicPartition, Long> offsets) {
        return offsets.entrySet().stream()
                .allMatch(end -> positions.getOrDefault(end.getKey().partition(), 0L) >= end.getValue());
    }

    /** Whether it has caught up with the topic since this process started. */
    boolean isCaughtUp() {
        return caughtUp && !isStale();
    }

    /** Whether following the topic can no longer make it right. It may be served until another is built. */
    boolean isStale() {
        return stale || isDamaged();
    }

    /** Whether it has read nothing from its topic. */
    boolean isEmpty() {
        return positions.values().stream().allMatch(position -> position == 0);
    }

    boolean isDamaged() {
        return !store.db().damage().isEmpty();
    }

    /** Whether it has stopped at a record that this build cannot read. Rebuilding would stop there too. */
    boolean isHalted() {
        return !newerFormat.isEmpty();
    }

    List<Fault> faults() {
        List<Fault> faults = new ArrayList<>();
        if (isDamaged()) {
            faults.add(new Fault(
                    Fault.Kind.STORE_DAMAGED,
                    "The replica's store is damaged (%s). It is rebuilt from Kafka, and some reads fail until then."
                            .formatted(store.db().damage())));
        }
        if (isHalted()) {
            faults.add(Fault.newerFormat("generation " + origin.generation(), newerFormat));
        }
        if (store.skipped() > 0) {
            faults.add(new Fault(
                    Fault.Kind.RECORDS_SKIPPED,
                    "The replica has skipped records of %s that this build cannot read, and serves the rest. Upgrade the query service."
                            .formatted(origin.topic())));
        }
        return faults;
    }

    /** Not a number while Kafka cannot be reached. */
    double lag() {
        return lag;
    }

    Origin origin() {
        return origin;
    }

    Path folder() {
        return folder;
    }

    LessonStore store() {
        return store;
    }

    @Override
    public void close() {
        worker.close();
        store.close();
    }
}
