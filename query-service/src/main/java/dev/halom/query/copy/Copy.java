package dev.halom.query.copy;

import dev.halom.common.id.Scope;
import dev.halom.common.kafka.Topic;
import dev.halom.common.memory.Rules;
import dev.halom.common.service.ServiceContext;
import dev.halom.common.service.Worker;
import dev.halom.common.storage.RocksBudget;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A local copy of one generation's lessons topic, and the thread that keeps it up to date. */
final class Copy implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(200);
    private static final long NOTE_CAUGHT_UP_EVERY_MILLIS = 60_000;
    private static final int VERSION_SLOTS = 1 << 14;

    /**
     * What a copy was made from. Under any other origin its positions would mean other records.
     *
     * @param topicId tells a topic from an earlier one of the same name
     */
    record Origin(int generation, Rules rules, int partitions, String topic, String topicId) {}

    private final Origin origin;
    private final Path folder;
    private final ServiceContext context;
    private final LessonStore store;
    private final Worker worker;
    private final Map<Integer, Long> positions = new ConcurrentHashMap<>();
    private final AtomicLongArray versions = new AtomicLongArray(VERSION_SLOTS);
    private final AtomicLong batches = new AtomicLong();
    private volatile long caughtUpAt;
    private volatile boolean caughtUp;
    private volatile long lag;

    Copy(Origin origin, Path folder, ServiceContext context) {
        this.origin = origin;
        this.folder = folder;
        this.context = context;
        store = new LessonStore(folder, origin.rules(), RocksBudget.shared(context.settings()));
        for (int partition = 0; partition < origin.partitions(); partition++) {
            positions.put(partition, number(StoreKeys.position(partition)));
        }
        caughtUpAt = number(StoreKeys.CAUGHT_UP_AT);
        worker = new Worker("query-copy-" + origin.generation(), context, this::follow);
    }

    private long number(byte[] key) {
        String text = store.note(key);
        return text.isEmpty() ? 0 : Long.parseLong(text);
    }

    /** Only once the origin has been checked against the cluster. */
    void startFollowing() {
        worker.start();
    }

    private void follow() {
        try (KafkaConsumer<String, byte[]> reader = context.kafka().reader()) {
            List<TopicPartition> partitions = IntStream.range(0, origin.partitions())
                    .mapToObj(number -> new TopicPartition(origin.topic(), number))
                    .toList();
            reader.assign(partitions);
            partitions.forEach(partition -> reader.seek(partition, positions.getOrDefault(partition.partition(), 0L)));
            Map<TopicPartition, Long> endsAtStart = reader.endOffsets(partitions);
            while (worker.running()) {
                caughtUp = caughtUp || hasReached(endsAtStart);
                apply(reader.poll(POLL));
                lag = partitions.stream()
                        .mapToLong(partition -> reader.currentLag(partition).orElse(0))
                        .sum();
                long now = context.clock().millis();
                if (caughtUp && now - caughtUpAt > NOTE_CAUGHT_UP_EVERY_MILLIS) {
                    store.setNote(StoreKeys.CAUGHT_UP_AT, Long.toString(now));
                    caughtUpAt = now;
                }
            }
        }
    }

    private void apply(ConsumerRecords<String, byte[]> records) {
        if (records.nextOffsets().isEmpty()) {
            return;
        }
        Map<String, byte @Nullable []> latest = new HashMap<>();
        records.forEach(record -> latest.put(record.key(), record.value()));
        Map<Integer, Long> next = new HashMap<>();
        records.nextOffsets().forEach((partition, offset) -> next.put(partition.partition(), offset.offset()));
        store.apply(latest, next);
        latest.keySet().forEach(key -> versions.incrementAndGet(slot(key)));
        batches.incrementAndGet();
        // Last, so that whoever sees the position also sees the records, and finds cached answers out of date.
        positions.putAll(next);
    }

    private static int slot(String key) {
        return Scope.partitionOf(key, VERSION_SLOTS);
    }

    /** Goes up whenever a task type's memory changes, and now and then when another's does. */
    long version(String scopeKey) {
        return versions.get(slot(scopeKey));
    }

    long version() {
        return batches.get();
    }

    boolean hasReached(Map<TopicPartition, Long> offsets) {
        return offsets.entrySet().stream()
                .allMatch(end -> positions.getOrDefault(end.getKey().partition(), 0L) >= end.getValue());
    }

    /** Whether it has caught up with the topic since this process started. */
    boolean isCaughtUp() {
        return caughtUp;
    }

    /** Whether it has been away for so long that compaction may have dropped deletions that it never saw. */
    boolean mayHaveMissedDeletions() {
        return caughtUpAt > 0 && context.clock().millis() - caughtUpAt > Topic.TOMBSTONE_RETENTION.toMillis();
    }

    long lag() {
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
