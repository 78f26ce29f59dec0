package dev.halom.e2e.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halom.e2e.support.Cli;
import dev.halom.formats.generation.Generation;
import dev.halom.formats.id.Scope;
import dev.halom.formats.journal.Change;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.Source;
import dev.halom.formats.json.Json;
import dev.halom.memory.intake.Admission;
import dev.halom.operations.replay.Cluster;
import dev.halom.operations.replay.ControlLock;
import dev.halom.operations.replay.Replay;
import dev.halom.operations.replay.Reporter;
import dev.halom.platform.kafka.KafkaClients;
import dev.halom.platform.kafka.Pause;
import dev.halom.platform.kafka.TopicScan;
import dev.halom.text.redaction.Redactor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("full")
class ReplayIT {
    @RegisterExtension
    static final OwnHalom HALOM = new OwnHalom();

    private final Memories memory = HALOM.memory();
    private final Path folder = HALOM.folder();

    @Test
    void givesTheSameItemsOnOtherPartitionsAndCountsWhatArrivesMeanwhileOnce() {
        memory.client()
                .publish(IntStream.range(0, 300)
                        .mapToObj(i -> Memories.json(
                                "{'task_type':'same_%d','run_id':'r%d','outcome':'%s','occurred_at':%d,'decisions':['%s'],'failures':[{'tool':'crm','error':'CRM returned %d','fix':'wait'}]}",
                                i % 3,
                                i,
                                i % 2 == 0 ? "success" : "failure",
                                1_700_000_000 + i * 7 % 100,
                                i % 2 == 0 ? "enrich before draft" : "draft before enrich",
                                400 + i % 5))
                        .toArray(String[]::new));
        memory.curate(memory.item("task_type=same_0", "403"), "deprecate", "{'reason':'fixed upstream'}");
        memory.curate(memory.item("task_type=same_1", "404"), "edit", "{'content':'Look the contact up first'}");
        List<String> queries = List.of("task_type=same_0", "task_type=same_1", "task_type=same_2");
        List<List<JsonNode>> before = queries.stream().map(memory::items).toList();

        AtomicBoolean writing = new AtomicBoolean(true);
        CompletableFuture<Integer> written = CompletableFuture.supplyAsync(() -> {
            int runs = 0;
            while (writing.get()) {
                memory.client()
                        .post("/v1/runs", Memories.failure("busy", "b" + runs++, "quota exceeded"))
                        .expect(202);
                memory.client().lessons("same_0");
                Pause.forMillis(10);
            }
            return runs;
        });
        JsonNode replay;
        try {
            replay = memory.operate("replay", "--partitions", "3");
        } finally {
            writing.set(false);
        }
        int runs = written.join();
        memory.client().sync();

        assertThat(replay.get("switched").asBoolean()).isTrue();
        assertThat(replay.get("thresholds")).isEmpty();
        assertThat(replay.at("/difference/examples")).isEmpty();
        assertThat(replay.at("/difference/unchanged").asInt()).isGreaterThanOrEqualTo(21);
        assertThat(queries.stream().map(memory::items).toList()).isEqualTo(before);
        assertThat(memory.item("task_type=busy", "quota").get("runs").asInt()).isEqualTo(runs);
        // Counts would hide a record that was copied and also admitted again.
        List<JournalRecord> journal = new ArrayList<>();
        TopicScan.whole(
                memory.kafka(),
                "halom.g" + replay.get("generation") + ".journal",
                batch -> journal.addAll(JournalCodec.records(batch.value())));
        assertThat(journal)
                .filteredOn(record -> Json.text(record).contains("busy"))
                .hasSize(runs);
    }

    @Test
    void regroupsUnderNewRulesAndRollsBackWithoutLoss() throws IOException {
        memory.client()
                .publish(
                        Memories.json("{'task_type':'merge','run_id':'m1','decisions':['ask Falcon first']}"),
                        Memories.json("{'task_type':'merge','run_id':'m2','decisions':['ask Heron first']}"),
                        Memories.failure("merge", "m1", "disk is full"),
                        Memories.failure("merge", "m2", "disk is full"));
        JsonNode falcon = memory.item("task_type=merge", "Falcon");
        memory.curate(falcon, "deprecate", "{}");
        memory.curate(memory.item("task_type=merge", "Heron"), "pin", "{}");
        List<JsonNode> before = memory.items("task_type=merge");
        String patterns =
                "HALOM_REDACT_PATTERNS_FILE=" + Files.writeString(folder.resolve("patterns.txt"), "Falcon|Heron\n");

        String dryRun =
                Cli.ok(memory.command("replay", "--dry-run", "--set", patterns, "--set", "HALOM_PROMOTION_RUNS=2"));
        assertThat(dryRun)
                .contains("HALOM_PROMOTION_RUNS=2", "kind failure -> pattern", "1 added, 2 removed", "stays active")
                .doesNotContain("STALE");
        assertThat(memory.items("task_type=merge")).isEqualTo(before);

        JsonNode replay = memory.operate("replay", "--set", patterns);
        JsonNode merged =
                memory.client().get("/v1/items/" + falcon.get("id").asText()).expect(200);
        assertThat(merged.get("runs").asInt()).isEqualTo(2);
        assertThat(merged.get("status").asText()).isEqualTo("deprecated");
        memory.client().publish(Memories.failure("merge", "m3", "disk is full"));

        assertThat(memory.operate("rollback").get("generation")).isEqualTo(replay.get("from"));
        assertThat(memory.item("task_type=merge", "Falcon").get("runs").asInt()).isEqualTo(1);
        assertThat(memory.item("task_type=merge", "disk").get("runs").asInt()).isEqualTo(3);

        String newer = replay.get("generation").asText();
        assertThat(memory.run("generations", "drop", newer).err()).contains("pass --yes");
        assertThat(memory.run("generations", "drop", replay.get("from").asText(), "--yes")
                        .err())
                .contains("is the active one");
        assertThat(memory.operate("generations", "drop", newer, "--yes").findValuesAsText("number"))
                .doesNotContain(newer);
        await().atMost(Duration.ofSeconds(60))
                .until(() -> !Files.exists(folder.resolve("consolidator/halom.g" + newer)));
    }

    @Test
    void takesOverFromAnOperatorWhoStoppedHalfway() {
        try (Cluster cluster = HALOM.cluster(Reporter.SILENT);
                ControlLock first = new ControlLock(cluster)) {
            Replay abandoned = Replay.build(first, 0, 0);
            int number = abandoned.to().number();

            JsonNode replay = memory.operate("replay");

            assertThatThrownBy(abandoned::activate).hasMessageContaining("another operator");
            assertThat(replay.get("generation").asInt())
                    .isGreaterThan(number)
                    .isEqualTo(cluster.control().active());
            assertThat(cluster.control().activeGeneration().rules().staleDays()).isEqualTo(45);
            assertThat(cluster.topics()).noneMatch(topic -> Generation.owning(topic) == number);
        }
    }

    /** Writes a run into the journal as a build did that believed a broker's clock. */
    private void journalAhead(String runId, Duration ahead) {
        long at = System.currentTimeMillis() + ahead.toMillis();
        Admission.Result admitted = new Admission(Redactor.standard(), 1)
                .admit(
                        new Source("halom.runs", 0, 0),
                        at,
                        Memories.failure("clock", runId, "disk is full").getBytes(UTF_8));
        Change change = ((Admission.Admitted) admitted).records().get(0).change();
        try (Cluster cluster = HALOM.cluster(Reporter.SILENT)) {
            Generation active = cluster.control().activeGeneration();
            AlterConfigOp lenient = new AlterConfigOp(
                    new ConfigEntry("message.timestamp.after.max.ms", Long.toString(Long.MAX_VALUE)),
                    AlterConfigOp.OpType.SET);
            KafkaClients.await(cluster.admin()
                    .incrementalAlterConfigs(
                            Map.of(new ConfigResource(ConfigResource.Type.TOPIC, active.journal()), List.of(lenient)))
                    .all());
            ProducerRecord<String, byte[]> record = new ProducerRecord<>(
                    active.journal(),
                    Scope.partitionOf(change.scopeKey(), active.partitions()),
                    at,
                    change.scopeKey(),
                    JournalCodec.encode(new JournalRecord(new Source("halom.runs", 0, 0), at, change)));
            // The broker takes a moment to apply the setting.
            await().atMost(Duration.ofSeconds(60)).ignoreExceptions().until(() -> {
                try (KafkaProducer<String, byte[]> producer = cluster.kafka().producer(Map.of())) {
                    return producer.send(record).get().hasOffset();
                }
            });
        }
    }

    @Test
    void aTimeAYearAheadStopsNoCommandAndAReplayCorrectsRankingAndCounts() {
        String[] runs = IntStream.range(0, 20)
                .mapToObj(i -> Memories.failure("clock", "c" + i, "quota exceeded"))
                .toArray(String[]::new);
        memory.client().publish(runs);
        journalAhead("ahead", Duration.ofDays(365));
        memory.client().publish(Memories.failure("clock", "unwanted", "HTTP 403"));
        memory.client().publish(runs);
        assertThat(memory.item("task_type=clock", "quota").get("runs").asInt()).isEqualTo(40);

        assertThat(memory.operate("erase", "--run", "unwanted", "--yes")
                        .at("/removed/runs")
                        .asInt())
                .isEqualTo(1);
        String backup = folder.resolve("ahead.jsonl").toString();
        memory.operate("export", backup);
        assertThat(memory.operate("replay").get("corrected_times").asInt()).isEqualTo(1);

        assertThat(memory.operate("import", backup).at("/added/journal").asInt())
                .isZero();
        assertThat(memory.client().lessons("clock").get(0).get("content").asText())
                .contains("quota");
        assertThat(memory.item("task_type=clock", "quota").get("runs").asInt()).isEqualTo(20);
        assertThat(memory.item("task_type=clock", "disk").get("runs").asInt()).isEqualTo(1);
    }

    @Test
    void saysWhatIsNeededWhenOnlyAServerIsNamed() {
        assertThat(Cli.run("replay", "--url", memory.client().url()).err()).contains("--bootstrap-servers");
    }
}
