package dev.halom.consolidator.stream;

import dev.halom.formats.generation.Generation;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.Rejection;
import dev.halom.formats.json.Json;
import dev.halom.memory.learn.BufferedLearner;
import dev.halom.memory.learn.ByteStore;
import dev.halom.memory.learn.FilteredStore;
import io.micrometer.core.instrument.Counter;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** Runs the learner over a task's store. A journal record that cannot be read stops it: skipping one would lose it. */
final class LearnProcessor extends ContextualProcessor<String, BoundTime.Stamped, String, byte[]> {
    /** A generation's learners together hold one such share of the heap, if all of them run here. */
    private static final int HEAP_SHARES = 8;

    /** And their filters one such share. */
    private static final int FILTER_SHARES = 48;

    private final Generation generation;
    private final Counter applied;
    private final Counter rejected;
    private final Runnable checkState;
    private final CommitPace pace;
    private CommitPace.@Nullable OfTask commits;
    private @Nullable BufferedLearner learner;
    private @Nullable JournalMark mark;
    private long latestTimestamp;

    LearnProcessor(Generation generation, CommitPace pace, RecordCounters counters, Runnable checkState) {
        this.pace = pace;
        this.generation = generation;
        this.checkState = checkState;
        this.applied = counters.applied();
        this.rejected = counters.rejected("learn");
    }

    @Override
    public void init(ProcessorContext<String, byte[]> context) {
        super.init(context);
        checkState.run();
        ByteStore store = new TaskStore(context.getStateStore(Generation.STORE));
        long heap = Runtime.getRuntime().maxMemory() / generation.partitions();
        // Made anew each time, since a task that is revived after an aborted transaction must forget what it cached.
        BufferedLearner fresh = new BufferedLearner(
                generation.rules(),
                generation.partitions(),
                heap / HEAP_SHARES,
                new FilteredStore(store, heap / FILTER_SHARES),
                (key, value) -> context.forward(new Record<>(key, value, latestTimestamp), MemoryTopology.TO_LESSONS));
        JournalMark position = new JournalMark(store);
        BeforeCommit.register(context, () -> latestTimestamp, () -> {
            fresh.flush();
            position.save();
        });
        commits = pace.of(context);
        mark = position;
        learner = fresh;
    }

    @Override
    public void process(Record<String, BoundTime.Stamped> input) {
        Objects.requireNonNull(commits).took(input.timestamp());
        if (!Objects.requireNonNull(mark)
                .advanceTo(
                        context().recordMetadata().orElseThrow().offset(),
                        input.value().timestamp())) {
            return;
        }
        latestTimestamp = input.timestamp();
        for (JournalRecord record : JournalCodec.records(input.value().bytes())) {
            learn(input.key(), record);
        }
    }

    private void learn(String scopeKey, JournalRecord record) {
        List<String> refusals = Objects.requireNonNull(learner).learn(scopeKey, record);
        for (String reason : refusals) {
            Rejection rejection = Rejection.of(record.source(), record.receivedAt(), "", reason, generation.number());
            context()
                    .forward(
                            new Record<>(record.source().topic(), Json.bytes(rejection), latestTimestamp),
                            MemoryTopology.LEARN_TO_REJECTED);
        }
        (refusals.isEmpty() ? applied : rejected).increment();
    }

    private record TaskStore(KeyValueStore<String, byte[]> store) implements ByteStore {
        @Override
        public byte @Nullable [] get(String key) {
            return store.get(key);
        }

        @Override
        public void put(String key, byte @Nullable [] value) {
            store.put(key, value);
        }

        @Override
        public void scan(String prefix, String from, BiPredicate<String, byte[]> visitor) {
            // Prefixes end in an ASCII character, and the next one bounds all that start with them.
            String to = prefix.isEmpty()
                    ? null
                    : prefix.substring(0, prefix.length() - 1) + (char) (prefix.charAt(prefix.length() - 1) + 1);
            try (KeyValueIterator<String, byte[]> entries = store.range(from, to)) {
                while (entries.hasNext()) {
                    KeyValue<String, byte[]> entry = entries.next();
                    if (!entry.key.startsWith(prefix) || !visitor.test(entry.key, entry.value)) {
                        return;
                    }
                }
            }
        }
    }
}
