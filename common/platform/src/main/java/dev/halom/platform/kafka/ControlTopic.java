package dev.halom.platform.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halom.formats.generation.Control;
import dev.halom.formats.generation.Generation;
import dev.halom.formats.item.Rules;
import dev.halom.formats.json.Json;
import dev.halom.formats.json.Stored;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/**
 * Follows {@code halom.control}, which holds the control record and the id of each other topic. The ids have keys of
 * their own, so builds that do not know them neither read nor overwrite them. Not thread-safe.
 */
public final class ControlTopic implements AutoCloseable {
    private static final TopicPartition PARTITION = new TopicPartition(Topic.CONTROL, 0);
    private static final String ID_KEY = "topic-id/";

    /** The last survey that two looks agreed on, so that a known loss is not confirmed at each look. */
    @Nullable
    TopicSurvey settled;

    long surveyedAt = System.nanoTime() - Duration.ofDays(1).toNanos();

    private final Map<String, Uuid> topicIds = new HashMap<>();
    private final Map<String, Expiry> expiries = new HashMap<>();
    private final KafkaConsumer<String, byte[]> reader;
    private @Nullable Control latest;
    private @Nullable Uuid ownId;

    /** For asking now and then. A fetch that waits at the broker delays the next question, so none waits for long. */
    public ControlTopic(KafkaClients kafka) {
        this(kafka, 20);
    }

    /** For one who mostly {@link #poll waits} for a change, and asks only through a {@link TopicSurvey}. */
    public static ControlTopic watching(KafkaClients kafka) {
        return new ControlTopic(kafka, 3_000);
    }

    private ControlTopic(KafkaClients kafka, int fetchWaitMillis) {
        reader = kafka.reader(Map.of("fetch.max.wait.ms", fetchWaitMillis));
        reader.assign(List.of(PARTITION));
        reader.seekToBeginning(List.of(PARTITION));
    }

    /** What a cluster starts with. Topics that are there already keep their partition count. */
    public static Control first(Rules rules, TopicSetup topics, long now) {
        Generation planned = new Generation(1, rules, topics.config().partitions(), Generation.State.FOLLOWING, now);
        int partitions =
                topics.partitionsOf(planned.journal(), topics.partitionsOf(planned.lessons(), planned.partitions()));
        return new Control(1, List.of(new Generation(1, planned.rules(), partitions, planned.state(), now)), List.of());
    }

    /** Reads to the end of the topic. Null if no consolidator has ever started on this cluster. */
    public @Nullable Control current() {
        return readUpTo(reader.endOffsets(List.of(PARTITION)));
    }

    private @Nullable Control readUpTo(Map<TopicPartition, Long> ends) {
        long end = ends.getOrDefault(PARTITION, 0L);
        long deadline = System.nanoTime() + KafkaClients.TIMEOUT.toNanos();
        while (reader.position(PARTITION) < end) {
            if (System.nanoTime() > deadline) {
                throw new org.apache.kafka.common.errors.TimeoutException("could not read " + Topic.CONTROL);
            }
            poll(Duration.ofMillis(50));
        }
        return latest;
    }

    /** The same for the topic of this id, or of none if it is gone. What was read from another is forgotten. */
    @Nullable
    Control currentOf(@Nullable Uuid id, Admin admin) {
        if (!Objects.equals(id, ownId)) {
            ownId = id;
            latest = null;
            topicIds.clear();
            expiries.clear();
            reader.unsubscribe();
            reader.assign(List.of(PARTITION));
            reader.seekToBeginning(List.of(PARTITION));
        }
        return id == null ? null : readUpTo(Offsets.stableEnds(admin, List.of(PARTITION)));
    }

    /** As of the last read. */
    public List<Expiry> expiries() {
        return List.copyOf(expiries.values());
    }

    /** How many input records, at most, Kafka deleted before this generation had read them. As of the last read. */
    public long expiredInputs(int generation) {
        return expiries.values().stream()
                .filter(expiry -> expiry.generation() == generation)
                .mapToLong(Expiry::records)
                .sum();
    }

    Map<String, Uuid> topicIds() {
        return Map.copyOf(topicIds);
    }

    /** The latest record, after waiting a while for a newer one. */
    public @Nullable Control poll(Duration wait) {
        for (ConsumerRecord<String, byte[]> record : reader.poll(wait)) {
            if (Control.KEY.equals(record.key()) && record.value() != null) {
                latest = Stored.decode(record.value(), Control.class);
            } else if (record.key() != null && record.key().startsWith(ID_KEY)) {
                topicIds.compute(
                        record.key().substring(ID_KEY.length()),
                        (topic, old) ->
                                record.value() == null ? null : Uuid.fromString(new String(record.value(), UTF_8)));
            } else if (record.key() != null && record.key().startsWith(Expiry.KEY_PREFIX)) {
                expiries.compute(record.key(), (key, old) -> record.value() == null ? null : expiry(record.value()));
            }
        }
        return latest;
    }

    private static Expiry expiry(byte[] json) {
        try {
            return Json.MAPPER.readValue(json, Expiry.class);
        } catch (IOException e) {
            throw Stored.malformed(Expiry.class);
        }
    }

    public static ProducerRecord<String, byte[]> record(Expiry expiry) {
        return new ProducerRecord<>(Topic.CONTROL, 0, expiry.key(), Json.bytes(expiry));
    }

    public static ProducerRecord<String, byte[]> record(Control control) {
        return new ProducerRecord<>(Topic.CONTROL, 0, Control.KEY, Stored.encode(control));
    }

    /** Records the id that a topic is expected to have, or with null that the topic is no longer needed. */
    public static ProducerRecord<String, byte[]> topicId(String topic, @Nullable Uuid id) {
        return new ProducerRecord<>(
                Topic.CONTROL,
                0,
                ID_KEY + topic,
                id == null ? null : id.toString().getBytes(UTF_8));
    }

    @Override
    public void close() {
        reader.close(CloseOptions.timeout(Duration.ZERO));
    }
}
