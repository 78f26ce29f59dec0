package dev.halom.platform.kafka;

import dev.halom.formats.generation.Control;
import dev.halom.formats.generation.Generation;
import dev.halom.platform.kafka.LostTopic.How;
import dev.halom.platform.kafka.LostTopic.Role;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicListing;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * Compares the topics that Kafka has with those that it should have.
 *
 * <p>Kafka gives a topic a new id each time it is created, by whomever. Consolidators record each id in the control
 * topic, so a topic with another id has been replaced. Where no id is recorded, as on a cluster that only older builds
 * have run, a generation's topics are checked against each other. The control topic is lost if it has no control
 * record although a generation has records.
 *
 * @param control null on a new cluster, and if the control topic is lost
 * @param ids of the topics that exist
 * @param recorded the ids in the control topic
 */
public record TopicSurvey(
        @Nullable Control control, Map<String, Uuid> ids, Map<String, Uuid> recorded, LostTopics lost) {
    /** Long enough for every broker to hear of a topic that was just created or deleted. */
    private static final long SETTLE_MILLIS = 500;

    private static final int MAX_LOOKS = 10;
    private static final long FULL_SURVEY_EVERY_NANOS = Duration.ofSeconds(10).toNanos();

    /** A loss counts only when two looks agree, since a replay creates and deletes topics while this one reads. */
    public static TopicSurvey take(Admin admin, ControlTopic topic) {
        TopicSurvey previous = null;
        for (int look = 1; ; look++) {
            try {
                TopicSurvey survey = look(admin, topic);
                if (survey.lost.isEmpty() || survey.equals(topic.settled)) {
                    return survey;
                }
                if (survey.equals(previous) || look >= MAX_LOOKS) {
                    topic.settled = survey;
                    return survey;
                }
                previous = survey;
            } catch (UnknownTopicOrPartitionException deletedMeanwhile) {
                if (look >= MAX_LOOKS) {
                    throw deletedMeanwhile;
                }
            }
            Pause.forMillis(SETTLE_MILLIS);
        }
    }

    /**
     * For one who looks again and again. A whole cluster whose topics and control record are as they were costs one
     * question. Only a journal that was cut short has to wait for the next full survey.
     */
    public static TopicSurvey takeAgain(@Nullable TopicSurvey last, Admin admin, ControlTopic topic) {
        if (last != null
                && last.control != null
                && last.lost.isEmpty()
                && System.nanoTime() - topic.surveyedAt < FULL_SURVEY_EVERY_NANOS
                && last.control.equals(topic.poll(Duration.ZERO))
                && last.recorded.equals(topic.topicIds())
                && last.ids.equals(ids(admin))) {
            return last;
        }
        TopicSurvey survey = take(admin, topic);
        topic.surveyedAt = System.nanoTime();
        return survey;
    }

    private static TopicSurvey look(Admin admin, ControlTopic topic) {
        Map<String, Uuid> ids = ids(admin);
        Control control = topic.currentOf(ids.get(Topic.CONTROL), admin);
        Map<String, Uuid> recorded = topic.topicIds();
        List<LostTopic> lost = new ArrayList<>();
        if (control == null) {
            if (!written(admin, ofGenerations(ids.keySet())).isEmpty()) {
                How how = ids.containsKey(Topic.CONTROL) ? How.REPLACED : How.DELETED;
                lost.add(new LostTopic(Topic.CONTROL, Role.CONTROL, how, 0, false));
            }
            return new TopicSurvey(null, ids, recorded, new LostTopics(lost));
        }
        Map<String, How> damaged = new HashMap<>();
        control.generations().forEach(generation -> damaged.putAll(damage(admin, generation, ids, recorded)));
        roles(control).forEach((name, role) -> {
            Uuid id = ids.get(name);
            How how = id == null
                    ? How.DELETED
                    : id.equals(recorded.getOrDefault(name, id)) ? damaged.get(name) : How.REPLACED;
            if (how != null) {
                int generation = Generation.owning(name);
                lost.add(new LostTopic(name, role, how, generation, generation > 0 && generation != control.active()));
            }
        });
        return new TopicSurvey(control, ids, recorded, new LostTopics(lost));
    }

    private static Map<String, Role> roles(Control control) {
        Map<String, Role> roles = new LinkedHashMap<>();
        for (Generation generation : control.generations()) {
            roles.put(generation.journal(), Role.JOURNAL);
            roles.put(generation.changelog(), Role.CHANGELOG);
            roles.put(generation.lessons(), Role.LESSONS);
            roles.put(generation.digests(), Role.DIGESTS);
        }
        Topic.INPUTS.forEach(input -> roles.put(input, Role.INPUT));
        roles.put(Topic.DREAMS, Role.LEDGER);
        roles.put(Topic.REJECTED, Role.REJECTIONS);
        return roles;
    }

    /** What a generation's offsets show, where ids show nothing. */
    private static Map<String, How> damage(
            Admin admin, Generation generation, Map<String, Uuid> ids, Map<String, Uuid> recorded) {
        String journal = generation.journal();
        if (!ids.containsKey(journal)) {
            return Map.of();
        }
        List<TopicPartition> partitions = Offsets.partitions(admin, List.of(journal));
        if (Offsets.distance(Map.of(), Offsets.starts(admin, partitions)) > 0) {
            return Map.of(journal, How.TRUNCATED);
        }
        List<String> unrecorded = List.of(journal, generation.changelog(), generation.lessons()).stream()
                .filter(name -> ids.containsKey(name) && !recorded.containsKey(name))
                .toList();
        if (unrecorded.isEmpty()) {
            return Map.of();
        }
        // Each of the three has records once a journal record has been learned. Offsets are committed last.
        boolean learned = Offsets.committed(admin, generation.applicationId()).keySet().stream()
                .anyMatch(partitions::contains);
        Set<String> derived = written(
                admin,
                List.of(generation.changelog(), generation.lessons()).stream()
                        .filter(ids::containsKey)
                        .toList());
        Set<String> written = written(admin, unrecorded);
        return unrecorded.stream()
                .filter(name -> !written.contains(name) && (name.equals(journal) ? !derived.isEmpty() : learned))
                .collect(Collectors.toMap(name -> name, name -> How.REPLACED));
    }

    static Map<String, Uuid> ids(Admin admin) {
        return KafkaClients.await(admin.listTopics().listings()).stream()
                .filter(topic -> topic.name().startsWith(Topic.PREFIX))
                .collect(Collectors.toMap(TopicListing::name, TopicListing::topicId));
    }

    static List<String> ofGenerations(Collection<String> topics) {
        return topics.stream().filter(name -> Generation.owning(name) > 0).toList();
    }

    /** Those of the topics that have ever had a record. */
    static Set<String> written(Admin admin, Collection<String> topics) {
        return Offsets.ends(admin, Offsets.partitions(admin, topics)).entrySet().stream()
                .filter(end -> end.getValue() > 0)
                .map(end -> end.getKey().topic())
                .collect(Collectors.toSet());
    }

    /** Whether a loss keeps the active generation from running. */
    public boolean stopsLearning() {
        return control == null ? !lost.isEmpty() : lost.stops(control.activeGeneration());
    }

    /** The lost topics that work can go on without, once they exist again. */
    public List<Topic> replaceable(TopicConfig config) {
        List<Topic> topics = new ArrayList<>(Topic.shared(config));
        if (control != null) {
            control.generations().forEach(generation -> topics.addAll(Topic.of(generation, config)));
        }
        topics.removeIf(topic ->
                lost.all().stream().noneMatch(each -> each.name().equals(topic.name()) && !each.stopsLearning()));
        return topics;
    }

    /**
     * The records that bring the recorded ids up to date. A lost topic with no recorded id gets one that no topic can
     * have, so that it stays lost whatever is written to it later.
     */
    public List<ProducerRecord<String, byte[]>> unrecorded() {
        if (control == null) {
            return List.of();
        }
        Set<String> expected = roles(control).keySet();
        List<ProducerRecord<String, byte[]>> records = new ArrayList<>();
        for (String name : expected) {
            // A new generation's topic may only seem to be missing, to a broker that lags.
            boolean doubtful = !ids.containsKey(name)
                    && lost.all().stream().anyMatch(each -> each.name().equals(name) && each.stopsLearning());
            if (!recorded.containsKey(name) && !doubtful) {
                Uuid id = lost.has(name) ? Uuid.ZERO_UUID : Objects.requireNonNull(ids.get(name));
                records.add(ControlTopic.topicId(name, id));
            }
        }
        recorded.keySet().stream()
                .filter(name -> Generation.owning(name) > 0 && control.generation(Generation.owning(name)) == null)
                .forEach(dropped -> records.add(ControlTopic.topicId(dropped, null)));
        return records;
    }
}
