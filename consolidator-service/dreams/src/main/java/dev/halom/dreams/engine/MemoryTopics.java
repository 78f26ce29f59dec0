package dev.halom.dreams.engine;

import dev.halom.formats.generation.Generation;
import dev.halom.formats.id.Hashes;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Published;
import dev.halom.formats.item.Totals;
import dev.halom.formats.journal.Digest;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.Observed;
import dev.halom.formats.json.Stored;
import dev.halom.platform.kafka.KafkaClients;
import dev.halom.platform.kafka.Offsets;
import dev.halom.platform.kafka.Pipeline;
import dev.halom.platform.kafka.TopicScan;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads a generation's lessons and digests straight from Kafka, so that any copy can. Nothing is kept. */
public final class MemoryTopics {
    /** @param older how many older digests exist, because they have not been trimmed yet */
    record Digests(List<Digest> latest, int older) {}

    private static final int MAX_DIGESTS = 500;
    private static final int MAX_TASK_TYPE_BYTES = 24 << 20;
    private static final int MAX_ITEMS_ELSEWHERE = 50_000;

    /** Of a journal partition, read for what runs reported apart from their transcripts. */
    private static final int MAX_JOURNAL_RECORDS = 500_000;

    private static final Duration BEFORE_A_TRANSCRIPT = Duration.ofDays(1);

    private final KafkaClients kafka;
    private final Generation generation;

    public MemoryTopics(KafkaClients kafka, Generation generation) {
        this.kafka = kafka;
        this.generation = generation;
    }

    public Generation generation() {
        return generation;
    }

    /** Waits until every acknowledged event is learned, and returns false on a time-out. */
    public boolean drain(Duration patience, Runnable checkpoint) {
        long deadline = System.nanoTime() + patience.toNanos();
        try (Pipeline pipeline = new Pipeline(kafka)) {
            return pipeline.drain(generation, () -> {
                        checkpoint.run();
                        return System.nanoTime() < deadline;
                    })
                    != null;
        }
    }

    /** All of a task type's records, unless they are so large that only its best items fit. */
    Collection<Published> published(Scope scope) {
        String scopeKey = scope.key();
        BestRecords best = new BestRecords(generation.rules(), MAX_TASK_TYPE_BYTES);
        scan(generation.lessons(), List.of(scope), record -> {
            if (record.key().startsWith(scopeKey)) {
                best.put(record.key(), record.value());
            }
        });
        return best.all();
    }

    public List<DreamOutput> outputs(Collection<Scope> scopes, Set<String> keys) {
        return lessons(scopes, keys::contains).stream()
                .map(DreamOutput.class::cast)
                .toList();
    }

    /** Reads the records of every task type. */
    public List<Totals> totals() {
        return lessons(List.of(), key -> key.equals(Totals.key(ItemIds.scopeKey(key)))).stream()
                .map(Totals.class::cast)
                .toList();
    }

    /** For each of these failures, the namespace's other task types that have its cause. */
    Map<String, Set<String>> elsewhere(Scope scope, List<Item> failures) {
        Map<String, List<Item>> byCause =
                failures.stream().collect(Collectors.groupingBy(item -> ItemIds.identity(item.id())));
        String scopeKey = scope.key();
        Predicate<String> wanted = key ->
                !key.startsWith(scopeKey) && ItemIds.isWellFormed(key) && byCause.containsKey(ItemIds.identity(key));
        // Only names are held, since the items may be large.
        Map<String, String> taskTypeById = new HashMap<>();
        if (!failures.isEmpty()) {
            scan(generation.lessons(), List.of(), record -> {
                if (wanted.test(record.key())) {
                    taskTypeById.remove(record.key());
                    Item other = record.value() == null ? null : Stored.decode(record.value(), Item.class);
                    if (other != null
                            && other.scope().namespace().equals(scope.namespace())
                            && !other.curation().deprecated()
                            && taskTypeById.size() < MAX_ITEMS_ELSEWHERE) {
                        taskTypeById.put(other.id(), other.scope().taskType());
                    }
                }
            });
        }
        Map<String, Set<String>> found = new HashMap<>();
        taskTypeById.forEach((otherId, taskType) -> byCause.getOrDefault(ItemIds.identity(otherId), List.of())
                .forEach(item ->
                        found.computeIfAbsent(item.id(), id -> new HashSet<>()).add(taskType)));
        return found;
    }

    Digests digests(Scope scope) {
        String scopeKey = scope.key();
        Map<String, Digest> latest = new LinkedHashMap<>();
        Set<Long> older = new HashSet<>();
        scan(generation.digests(), List.of(scope), record -> {
            if (record.key().startsWith(scopeKey)) {
                String run = Digest.runKey(record.key());
                Digest earlier = latest.remove(run);
                older.remove(Hashes.toLong(run));
                if (record.value() != null) {
                    Digest digest = Stored.decode(record.value(), Digest.class);
                    latest.put(run, earlier == null ? digest : earlier.merged(digest));
                }
                if (latest.size() > MAX_DIGESTS) {
                    String oldest = latest.keySet().iterator().next();
                    latest.remove(oldest);
                    older.add(Hashes.toLong(oldest));
                }
            }
        });
        return new Digests(
                latest.values().stream()
                        .filter(digest -> digest.run().scope().equals(scope))
                        .toList(),
                older.size());
    }

    /** An outcome or feedback often comes after the transcript, and only the journal has all of a run's events. */
    List<PastRun> runs(Scope scope, List<Digest> digests) {
        if (digests.isEmpty()) {
            return List.of();
        }
        Map<String, PastRun> runs = new LinkedHashMap<>();
        digests.forEach(digest -> runs.put(digest.run().id(), PastRun.of(digest)));
        long since = Math.max(
                0, digests.stream().mapToLong(Digest::receivedAt).min().orElseThrow() - BEFORE_A_TRANSCRIPT.toMillis());
        String scopeKey = scope.key();
        scan(
                generation.journal(),
                List.of(scope),
                (reader, partition) -> {
                    OffsetAndTimestamp first = reader.offsetsForTimes(Map.of(partition.getKey(), since))
                            .get(partition.getKey());
                    return first == null
                            ? partition.getValue()
                            : Math.max(first.offset(), partition.getValue() - MAX_JOURNAL_RECORDS);
                },
                record -> {
                    for (JournalRecord entry : scopeKey.equals(record.key())
                            ? JournalCodec.records(record.value())
                            : List.<JournalRecord>of()) {
                        if (entry.change() instanceof Observed observed
                                && observed.run().scope().equals(scope)) {
                            runs.computeIfPresent(observed.run().id(), (id, run) -> run.plus(observed));
                        }
                    }
                });
        return List.copyOf(runs.values());
    }

    private List<Published> lessons(Collection<Scope> scopes, Predicate<String> wanted) {
        Map<String, byte[]> latest = new HashMap<>();
        scan(generation.lessons(), scopes, record -> {
            if (wanted.test(record.key())) {
                latest.compute(record.key(), (key, old) -> record.value());
            }
        });
        return latest.values().stream()
                .map(value -> Stored.decode(value, Published.class))
                .toList();
    }

    private void scan(String topic, Collection<Scope> scopes, Consumer<ConsumerRecord<String, byte[]>> visitor) {
        scan(topic, scopes, null, visitor);
    }

    /**
     * @param scopes the task types whose partitions to read; if empty, all are read
     * @param start gives the first offset to read, from a partition and its end; if null, all are read
     */
    private void scan(
            String topic,
            Collection<Scope> scopes,
            @Nullable BiFunction<KafkaConsumer<String, byte[]>, Map.Entry<TopicPartition, Long>, Long> start,
            Consumer<ConsumerRecord<String, byte[]>> visitor) {
        IntStream numbers = scopes.isEmpty()
                ? IntStream.range(0, generation.partitions())
                : scopes.stream().mapToInt(scope -> Scope.partitionOf(scope.key(), generation.partitions()));
        Set<TopicPartition> partitions =
                numbers.mapToObj(number -> new TopicPartition(topic, number)).collect(Collectors.toSet());
        Admin admin = kafka.admin();
        KafkaConsumer<String, byte[]> reader = kafka.reader(Map.of("fetch.max.wait.ms", 10));
        try {
            Map<TopicPartition, Long> ends = Offsets.ends(admin, partitions);
            Map<TopicPartition, Long> starts = new HashMap<>();
            if (start != null) {
                ends.entrySet().forEach(end -> starts.put(end.getKey(), start.apply(reader, end)));
            }
            TopicScan.range(reader, starts, ends, record -> {
                visitor.accept(record);
                return true;
            });
        } finally {
            admin.close(Duration.ZERO);
            reader.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
