package dev.halom.operations.replay;

import dev.halom.formats.config.ConsolidatorSettings;
import dev.halom.formats.config.Settings;
import dev.halom.formats.generation.Control;
import dev.halom.formats.generation.Generation;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.span.SpanProgress;
import dev.halom.formats.util.HalomException;
import dev.halom.formats.util.Lists;
import dev.halom.platform.kafka.ControlTopic;
import dev.halom.platform.kafka.KafkaClients;
import dev.halom.platform.kafka.LostTopics;
import dev.halom.platform.kafka.Offsets;
import dev.halom.platform.kafka.Pause;
import dev.halom.platform.kafka.Pipeline;
import dev.halom.platform.kafka.SpanTopic;
import dev.halom.platform.kafka.Topic;
import dev.halom.platform.kafka.TopicScan;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** Halom's topics as an operator's command sees them. It changes nothing by itself. Not thread-safe. */
public final class Cluster implements AutoCloseable {
    private static final long LOOK_EVERY_NANOS = Duration.ofMillis(250).toNanos();
    private static final int REPORT_EVERY_RECORDS = 100;
    private static final Duration BRIEF_PATIENCE = Duration.ofSeconds(10);

    private final Settings settings;
    private final Reporter reporter;
    private final Duration patience;
    private final KafkaClients kafka;
    private final Admin admin;
    private final ControlTopic controlTopic;
    private LostTopics lostTopics = LostTopics.NONE;

    public Cluster(Settings settings, Reporter reporter) {
        this.settings = settings;
        this.reporter = reporter;
        this.patience = Duration.ofSeconds(settings.integer(ConsolidatorSettings.REPLAY_PATIENCE_SECONDS));
        this.kafka = new KafkaClients(settings);
        this.admin = kafka.admin();
        this.controlTopic = new ControlTopic(kafka);
        try {
            findLostTopics();
            if (!lostTopics.has(Topic.CONTROL) && !topics().contains(Topic.CONTROL)) {
                throw neverStarted();
            }
        } catch (RuntimeException e) {
            close();

            throw e instanceof TimeoutException
                    ? new HalomException(
                            "no Kafka at %s; start halom dev, or pass --bootstrap-servers"
                                    .formatted(kafka.bootstrapServers()),
                            e)
                    : e;
        }
    }

    public Settings settings() {
        return settings;
    }

    public Reporter reporter() {
        return reporter;
    }

    public KafkaClients kafka() {
        return kafka;
    }

    public Admin admin() {
        return admin;
    }

    /** As of the last {@link #findLostTopics}. */
    public LostTopics lostTopics() {
        return lostTopics;
    }

    public void findLostTopics() {
        lostTopics = LostTopics.find(admin, controlTopic);
    }

    /** Throws, with the way to recover, if a lost topic has stopped the generation. */
    public void requireLearning(Generation generation) {
        lostTopics.requireWhole(generation.journal(), generation.lessons(), generation.changelog());
    }

    public Control control() {
        lostTopics.requireWhole();
        Control control = controlTopic.current();
        if (control == null) {
            throw neverStarted();
        }
        return control;
    }

    private HalomException neverStarted() {
        return new HalomException(
                "no consolidator has ever run on the Kafka at " + kafka.bootstrapServers() + "; start one first");
    }

    public Set<String> topics() {
        return KafkaClients.await(admin.listTopics().names());
    }

    public Map<TopicPartition, Long> ends(List<String> topics) {
        return Offsets.ends(admin, partitions(topics));
    }

    /** A topic that is known to have been deleted has none, so that what is left can still be read. */
    List<TopicPartition> partitions(List<String> topics) {
        return Offsets.partitions(
                admin, Lists.without(topics, topic -> lostTopics.has(topic) && !topics().contains(topic)));
    }

    /** Whether any record that is committed in a topic now passes the test. It stops at the first. */
    public boolean anyMatch(String stage, String topic, Predicate<ConsumerRecord<String, byte[]>> test) {
        reporter.begin(stage);
        try (KafkaConsumer<String, byte[]> reader = kafka.reader()) {
            return !TopicScan.range(reader, Map.of(), ends(List.of(topic)), test.negate());
        }
    }

    /** Visits all that is committed in a topic now. */
    public void scan(String stage, String topic, Consumer<ConsumerRecord<String, byte[]>> visitor) {
        Map<TopicPartition, Long> ends = ends(List.of(topic));
        scan(stage, Offsets.starts(admin, ends.keySet()), ends, visitor);
    }

    /** Visits each entry of a generation's journal, as it is now. */
    public void scanJournal(String stage, Generation generation, Consumer<JournalRecord> visitor) {
        scan(
                stage,
                generation.journal(),
                record -> JournalCodec.records(record.value()).forEach(visitor));
    }

    /** @param starts a partition that is absent begins at its start */
    public void scan(
            String stage,
            Map<TopicPartition, Long> starts,
            Map<TopicPartition, Long> ends,
            Consumer<ConsumerRecord<String, byte[]>> visitor) {
        if (ends.isEmpty()) {
            return;
        }
        long total = Offsets.distance(starts, ends);
        AtomicLong done = new AtomicLong();
        reporter.update(stage, 0, total);
        try (KafkaConsumer<String, byte[]> reader = kafka.reader()) {
            TopicScan.range(reader, starts, ends, record -> {
                visitor.accept(record);
                if (done.incrementAndGet() % REPORT_EVERY_RECORDS == 0) {
                    reporter.update(stage, done.get(), total);
                }
                return true;
            });
        }
    }

    /** Waits until a generation has learned all that was acknowledged before this call. */
    public void catchUp(String stage, Generation generation) {
        requireLearning(generation);
        if (!drain(stage, generation, patience)) {
            throw new HalomException(
                    "generation %d made no progress for %d s; is a consolidator with rules of version %d running?"
                            .formatted(
                                    generation.number(),
                                    patience.toSeconds(),
                                    generation.rules().codeVersion()));
        }
    }

    /** The same, for work that can go on without it. Says whether the generation caught up. */
    public boolean tryCatchUp(String stage, Generation generation) {
        return generation.runsHere()
                && !lostTopics.stops(generation)
                && drain(stage, generation, Collections.min(List.of(patience, BRIEF_PATIENCE)));
    }

    /** Waits until the assembler needs no span up to this offset. */
    public void awaitSpansPast(long offset) {
        SpanProgress last = null;
        long movedAt = System.nanoTime();
        for (SpanProgress now = SpanTopic.progress(admin);
                now == null || now.from() <= offset;
                now = SpanTopic.progress(admin)) {
            movedAt = Objects.equals(now, last) ? movedAt : System.nanoTime();
            last = now;
            if (System.nanoTime() - movedAt > patience.toNanos()) {
                throw new HalomException("nothing read %s for %d s; is a consolidator running?"
                        .formatted(SpanTopic.NAME, patience.toSeconds()));
            }
            Pause.forMillis(50);
        }
    }

    private boolean drain(String stage, Generation generation, Duration limit) {
        reporter.begin(stage);
        try (Pipeline pipeline = new Pipeline(kafka)) {
            return pipeline.drain(generation, new ProgressWatch(stage, generation, limit)) != null;
        }
    }

    /** Throws if another operator's command has dropped a generation that this one works on. */
    void requireListed(Generation generation) {
        if (control().generation(generation.number()) == null) {
            throw ControlLock.displaced();
        }
    }

    /** Reports a generation's progress, and turns false once its offsets have stood still for too long. */
    private final class ProgressWatch implements BooleanSupplier {
        private final String stage;
        private final Generation generation;
        private final Duration limit;
        private Map<TopicPartition, Long> committed = Map.of();
        private long lookedAt = System.nanoTime();
        private long movedAt = lookedAt;

        ProgressWatch(String stage, Generation generation, Duration limit) {
            this.stage = stage;
            this.generation = generation;
            this.limit = limit;
        }

        @Override
        public boolean getAsBoolean() {
            if (System.nanoTime() - lookedAt > LOOK_EVERY_NANOS) {
                requireListed(generation);
                Map<TopicPartition, Long> now = Offsets.committed(admin, generation.applicationId());
                Map<TopicPartition, Long> ends = ends(List.of(generation.journal()));
                long total = Offsets.distance(Map.of(), ends);
                reporter.update(stage, total - Offsets.distance(now, ends), total);
                lookedAt = System.nanoTime();
                movedAt = now.equals(committed) ? movedAt : lookedAt;
                committed = now;
            }
            return lookedAt - movedAt < limit.toNanos();
        }
    }

    @Override
    public void close() {
        controlTopic.close();
        admin.close(Duration.ZERO);
    }
}
