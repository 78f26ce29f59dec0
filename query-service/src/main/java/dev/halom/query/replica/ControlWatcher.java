package dev.halom.query.replica;

import dev.halom.formats.generation.Control;
import dev.halom.formats.generation.Generation;
import dev.halom.formats.item.Rules;
import dev.halom.formats.util.Lists;
import dev.halom.platform.kafka.ControlTopic;
import dev.halom.platform.kafka.KafkaClients;
import dev.halom.platform.kafka.LostTopics;
import dev.halom.platform.kafka.Topic;
import dev.halom.platform.kafka.TopicSetup;
import dev.halom.platform.kafka.TopicSurvey;
import dev.halom.platform.service.ServiceContext;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** Learns from Kafka which lessons topic a replica should follow, and which topics are lost. Not thread-safe. */
final class ControlWatcher implements AutoCloseable {
    private static final long SURVEY_EVERY_NANOS = Duration.ofSeconds(2).toNanos();

    /** @param control null if the control topic is lost */
    record Cluster(@Nullable Control control, Map<String, Uuid> topicIds, LostTopics lost) {
        /** The active generation's lessons topic, or null if it is lost or unknown. */
        Replica.@Nullable Origin origin() {
            if (control == null) {
                return null;
            }
            Generation active = control.activeGeneration();
            Uuid id = topicIds.get(active.lessons());
            return id == null || lost.has(active.lessons())
                    ? null
                    : new Replica.Origin(
                            active.number(), active.rules(), active.partitions(), active.lessons(), id.toString());
        }

        /** Whether the very topic that a replica was made from still exists. */
        boolean has(Replica.Origin origin) {
            return String.valueOf(topicIds.get(origin.topic())).equals(origin.topicId());
        }
    }

    private final ServiceContext context;
    private final Rules firstRules;
    private final Admin admin;
    private final ControlTopic topic;
    private @Nullable Control seen;
    private @Nullable Cluster latest;
    private @Nullable TopicSurvey lastSurvey;
    private long surveyedAt;
    private boolean setUp;

    ControlWatcher(ServiceContext context, Rules firstRules) {
        this.context = context;
        this.firstRules = firstRules;
        this.admin = context.kafka().admin();
        this.topic = ControlTopic.watching(context.kafka());
    }

    /** The cluster's state, after waiting a while for a change of the control record. */
    Cluster next(Duration wait) {
        if (latest == null
                || !Objects.equals(topic.poll(wait), seen)
                || System.nanoTime() - surveyedAt > SURVEY_EVERY_NANOS) {
            latest = survey();
            surveyedAt = System.nanoTime();
        }
        return latest;
    }

    private Cluster survey() {
        TopicSetup topics = new TopicSetup(admin, context.topics());
        if (!setUp) {
            topics.ensureShared();
            setUp = true;
        }
        TopicSurvey survey = TopicSurvey.takeAgain(lastSurvey, admin, topic);
        lastSurvey = survey;
        seen = survey.control();
        if (seen != null || !survey.lost().isEmpty()) {
            return new Cluster(seen, survey.ids(), survey.lost());
        }
        // Until a consolidator has started there is no control record, and nothing in memory either.
        Control first = ControlTopic.first(firstRules, topics, 0);
        String lessons = first.activeGeneration().lessons();
        topics.ensure(Lists.without(
                Topic.of(first.activeGeneration(), context.topics()),
                each -> !each.name().equals(lessons)));
        Uuid id = Objects.requireNonNull(KafkaClients.await(
                                admin.describeTopics(List.of(lessons)).allTopicNames())
                        .get(lessons))
                .topicId();
        return new Cluster(first, Map.of(lessons, id), LostTopics.NONE);
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
        topic.close();
    }
}
