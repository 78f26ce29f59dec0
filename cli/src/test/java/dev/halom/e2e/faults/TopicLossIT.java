package dev.halom.e2e.faults;

import static dev.halom.e2e.faults.Rig.eventually;
import static dev.halom.e2e.faults.Rig.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halom.e2e.support.Client;
import dev.halom.formats.generation.Generation;
import dev.halom.platform.kafka.ControlTopic;
import dev.halom.platform.kafka.KafkaClients;
import dev.halom.platform.kafka.LostTopic;
import dev.halom.platform.kafka.LostTopics;
import dev.halom.platform.kafka.Topic;
import dev.halom.platform.kafka.TopicWriter;
import dev.halom.platform.storage.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test deletes topics, sees the loss reported, and recovers as the report says. So they share one cluster. */
@Tag("full")
class TopicLossIT {
    @TempDir
    static Path folder;

    private static Rig rig;
    private static int runs;

    @BeforeAll
    static void start() {
        rig = new Rig(folder);
        send();
        send();
        assertExact();
    }

    @AfterAll
    static void stop() {
        rig.close();
    }

    /** As on a cluster that only an older build has run: no ids are recorded, and the topic is there again, empty. */
    @Test
    void aChangelogThatWasReplacedWhileAllWasStoppedStartsNoCountFromZero() {
        Generation damaged = active();
        rig.stop();
        try (TopicWriter writer = new TopicWriter(rig.kafka.clients())) {
            Stream.of(damaged.journal(), damaged.changelog(), damaged.lessons())
                    .forEach(topic -> writer.send(ControlTopic.topicId(topic, null)));
            writer.flush();
        }
        rig.delete(damaged.changelog());
        NewTopic empty = new NewTopic(damaged.changelog(), 1, (short) 1).configs(Map.of("cleanup.policy", "compact"));
        eventually(
                () -> assertThat(rig.admin.createTopics(List.of(empty)).all()).succeedsWithin(KafkaClients.TIMEOUT));
        Folders.delete(folder.resolve("consolidator"));
        rig.start();

        assertStopped(damaged, damaged.changelog(), "Run halom replay");

        rig.operate("replay", "--yes");
        assertRecoveredAfterDropping(damaged);
    }

    @Test
    void lostLessonsAreServedOnAndRebuiltFromTheJournal() {
        Generation damaged = active();
        rig.delete(damaged.lessons());

        assertStopped(damaged, damaged.lessons(), "Run halom replay");

        rig.operate("replay", "--yes");
        assertRecoveredAfterDropping(damaged);
    }

    @Test
    void aLostJournalComesBackFromABackupAndTheInputs() {
        Generation damaged = active();
        String backup = folder.resolve("backup.jsonl").toString();
        rig.operate("export", backup);
        send();
        assertExact();
        rig.delete(damaged.journal());

        assertStopped(damaged, damaged.journal(), "halom replay --accept-loss");

        rig.operate("replay", "--accept-loss", "--yes");
        rig.operate("import", backup);
        assertRecoveredAfterDropping(damaged);
    }

    @Test
    void aLostControlRecordOrphansNoGeneration() {
        rig.operate("replay", "--yes");
        assertExact();
        Generation before = active();
        rig.delete(Topic.CONTROL);

        assertStopped(before, Topic.CONTROL, "Run halom recover");
        rig.stop();
        rig.start();
        assertThat(lost()).extracting(LostTopic::name).containsExactly(Topic.CONTROL);

        rig.operate("recover");
        assertThat(active().parent()).isEqualTo(before.number());
        assertRecovered();
    }

    @Test
    void topicsThatLearningCanDoWithoutAreCreatedAgainAndReportedUntilAccepted() {
        List<String> topics = List.of(active().digests(), "halom.runs", Topic.DREAMS, Topic.REJECTED);
        KafkaClients.await(rig.admin.deleteTopics(topics).all());

        eventually(() -> assertThat(lost())
                .allMatch(topic -> topic.how() == LostTopic.How.REPLACED)
                .extracting(LostTopic::name)
                .containsExactlyInAnyOrderElementsOf(topics));
        eventually(() -> assertThat(rig.metrics()).contains("halom_topics_lost 4.0"));
        send();
        assertExact();
        rig.client().post("/v1/dreams", "{\"task_type\":\"t\"}").expect(503);

        rig.operate("recover");
        assertRecovered();
        String dream = rig.client()
                .post("/v1/dreams", "{\"task_type\":\"t\"}")
                .expect(202)
                .get("id")
                .asText();
        eventually(
                () -> assertThat(rig.client().get("/v1/dreams/" + dream).text()).contains("completed"));
    }

    /** Reads go on, and writes are taken and wait. */
    private static void assertStopped(Generation generation, String topic, String advice) {
        eventually(() -> assertThat(rig.metrics()).contains("halom_topics_lost 1.0"));
        assertThat(lost())
                .singleElement()
                .extracting(LostTopic::message)
                .asString()
                .contains(topic, advice);
        // The alarm comes first, and the generation may still learn while it closes.
        String group = generation.applicationId();
        eventually(() -> assertThat(KafkaClients.await(
                                rig.admin.describeConsumerGroups(List.of(group)).all())
                        .get(group)
                        .members())
                .isEmpty());
        List<String> served = List.of("kept " + runs);
        send();
        Client client = rig.client();
        client.post("/v1/sync", "").expect(503);
        client.get("/healthz").expect(200);
        assertThat(rig.counts()).isEqualTo(served);
    }

    private static void assertRecoveredAfterDropping(Generation damaged) {
        assertThat(lost()).allMatch(LostTopic::standby);
        rig.operate("generations", "drop", Integer.toString(damaged.number()), "--yes");
        assertRecovered();
    }

    private static void assertRecovered() {
        assertThat(lost()).isEmpty();
        eventually(() -> assertThat(rig.metrics()).contains("halom_topics_lost 0.0"));
        assertExact();
    }

    private static void send() {
        String run = run("r" + ++runs, "kept");
        eventually(() -> rig.client().post("/v1/runs", run).expect(202));
    }

    private static void assertExact() {
        eventually(() -> rig.client().sync());
        assertThat(rig.counts()).containsExactly("kept " + runs);
    }

    private static List<LostTopic> lost() {
        try (ControlTopic control = new ControlTopic(rig.kafka.clients())) {
            return LostTopics.find(rig.admin, control).all();
        }
    }

    private static Generation active() {
        try (ControlTopic control = new ControlTopic(rig.kafka.clients())) {
            return control.current().activeGeneration();
        }
    }
}
