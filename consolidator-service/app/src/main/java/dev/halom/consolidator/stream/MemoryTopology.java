package dev.halom.consolidator.stream;

import dev.halom.formats.generation.Generation;
import dev.halom.formats.id.Scope;
import dev.halom.memory.intake.Admission;
import dev.halom.memory.intake.Signer;
import dev.halom.platform.kafka.Topic;
import dev.halom.text.redaction.Redactor;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.AutoOffsetReset;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.StreamPartitioner;
import org.apache.kafka.streams.state.Stores;

/** One generation's two stages: inputs to journal, and journal to lessons. Every node is named, so none can shift. */
final class MemoryTopology {
    static final String TO_JOURNAL = "to-journal";
    static final String TO_DIGESTS = "to-digests";
    static final String TO_LESSONS = "to-lessons";
    static final String ADMIT_TO_REJECTED = "admit-to-rejected";
    static final String LEARN_TO_REJECTED = "learn-to-rejected";

    private static final String FROM_INPUTS = "from-inputs";
    private static final String FROM_JOURNAL = "from-journal";
    private static final String BOUND_INPUTS = "bound-input-time";
    private static final String BOUND_JOURNAL = "bound-journal-time";
    private static final String ADMIT = "admit";
    private static final String LEARN = "learn";

    private MemoryTopology() {}

    /** @param checkState runs when a task has restored its state, and throws if that must not be used */
    static Topology of(
            Generation generation, Redactor redactor, CommitPace pace, MeterRegistry metrics, Runnable checkState) {
        @SuppressWarnings("removal") // The interface's one abstract method, although it is marked so.
        StreamPartitioner<String, byte[]> byScope =
                (topic, key, value, partitions) -> Optional.of(Set.of(Scope.partitionOf(key, partitions)));
        StringSerializer keys = new StringSerializer();
        ByteArraySerializer values = new ByteArraySerializer();
        Admission admission = new Admission(redactor, generation);
        RecordCounters counters = new RecordCounters(generation, metrics);
        return new Topology()
                .addSource(
                        AutoOffsetReset.earliest(),
                        FROM_INPUTS,
                        new ByteArrayDeserializer(),
                        new ByteArrayDeserializer(),
                        Topic.INPUTS.toArray(String[]::new))
                .addProcessor(BOUND_INPUTS, BoundTime<byte[]>::new, FROM_INPUTS)
                .addProcessor(
                        ADMIT,
                        () -> new AdmitProcessor(admission, Signer.cleanedBy(redactor), pace, counters),
                        BOUND_INPUTS)
                .addStateStore(BeforeCommit.builder(ADMIT), ADMIT)
                .addSink(TO_JOURNAL, generation.journal(), keys, values, byScope, ADMIT)
                .addSink(TO_DIGESTS, generation.digests(), keys, values, byScope, ADMIT)
                .addSink(ADMIT_TO_REJECTED, Topic.REJECTED, keys, values, ADMIT)
                .addSource(
                        AutoOffsetReset.earliest(),
                        FROM_JOURNAL,
                        new StringDeserializer(),
                        new ByteArrayDeserializer(),
                        generation.journal())
                .addProcessor(BOUND_JOURNAL, BoundTime<String>::new, FROM_JOURNAL)
                .addProcessor(LEARN, () -> new LearnProcessor(generation, pace, counters, checkState), BOUND_JOURNAL)
                .addStateStore(
                        Stores.keyValueStoreBuilder(
                                        Stores.persistentKeyValueStore(Generation.STORE),
                                        Serdes.String(),
                                        Serdes.ByteArray())
                                .withCachingDisabled(),
                        LEARN)
                .addStateStore(BeforeCommit.builder(LEARN), LEARN)
                .addSink(TO_LESSONS, generation.lessons(), keys, values, byScope, LEARN)
                .addSink(LEARN_TO_REJECTED, Topic.REJECTED, keys, values, LEARN);
    }
}
