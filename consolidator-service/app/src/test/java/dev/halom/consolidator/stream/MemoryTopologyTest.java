package dev.halom.consolidator.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halom.formats.generation.Generation;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Published;
import dev.halom.formats.item.Rules;
import dev.halom.formats.journal.Curated;
import dev.halom.formats.journal.Digest;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.journal.Source;
import dev.halom.formats.json.Stored;
import dev.halom.memory.intake.Admission;
import dev.halom.platform.kafka.Topic;
import dev.halom.text.redaction.Redactor;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.TestOutputTopic;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryTopologyTest {
    private static final Generation GENERATION = new Generation(1, Rules.DEFAULT, 1, Generation.State.FOLLOWING, 0);
    private static final Instant NOW = Instant.parse("2026-06-01T00:00:00Z");
    private static final String SCOPE_KEY = new Scope("default", "lead_enrichment").key();

    private static final String RUN =
            "{'task_type': 'lead_enrichment', 'run_id': 'r', 'decisions': [{'content': 'enrich first'}],"
                    + " 'transcript': [{'role': 'user', 'content': 'book me a gondola'}]}";

    private final MeterRegistry metrics = new SimpleMeterRegistry();
    private TopologyTestDriver driver;

    @BeforeEach
    void start(@TempDir Path folder) {
        Properties properties = new Properties();
        properties.put("application.id", GENERATION.applicationId());
        properties.put("state.dir", folder.toString());
        properties.put("processing.guarantee", "exactly_once_v2");
        driver = new TopologyTestDriver(
                MemoryTopology.of(GENERATION, Redactor.standard(), new CommitPace(100), metrics, () -> {}), properties);
    }

    @AfterEach
    void stop() {
        driver.close();
    }

    private void send(String topic, String json) {
        driver.createInputTopic(topic, new StringSerializer(), new StringSerializer())
                .pipeInput("any key", json == null ? null : json.replace('\'', '"'), NOW);
    }

    private TestOutputTopic<String, String> output(String topic) {
        return driver.createOutputTopic(topic, new StringDeserializer(), new StringDeserializer());
    }

    private List<TestRecord<String, byte[]>> records(String topic) {
        return driver.createOutputTopic(topic, new StringDeserializer(), new ByteArrayDeserializer())
                .readRecordsToList();
    }

    private List<Item> items() {
        return driver
                .createOutputTopic(GENERATION.lessons(), new StringDeserializer(), new ByteArrayDeserializer())
                .readKeyValuesToMap()
                .values()
                .stream()
                .map(value -> Stored.decode(value, Published.class))
                .filter(Item.class::isInstance)
                .map(Item.class::cast)
                .toList();
    }

    @Test
    void theThreeInputsAreRedactedRekeyedAndCounted() {
        send(
                "halom.failures",
                "{'task_type': 'Lead Enrichment', 'run_id': 1, 'tool': 'apollo', 'error': 'Apollo 403 at 10.0.0.5'}");
        send(
                "halom.runs",
                "{'task_type': 'lead-enrichment', 'run_id': 2, 'failures': [{'tool': 'apollo', 'error': 'apollo 403 at 10.0.0.6'}]}");
        send("halom.decisions", "{'task_type': 'lead_enrichment', 'run_id': 2, 'content': 'enrich first'}");

        assertThat(output(GENERATION.journal()).readKeyValuesToList())
                .hasSize(3)
                .allMatch(record -> record.key.equals(SCOPE_KEY) && !record.value.contains("10.0.0"));
        assertThat(items())
                .extracting(item -> item.origin() + " " + item.counts().runs())
                .containsExactlyInAnyOrder("FAILURE 2", "DECISION 1");
    }

    @Test
    void aMalformedRecordIsRejectedWithoutItsPayloadAndStopsNothing() {
        for (String bad : Arrays.asList("hunter2 is not JSON", "{'task_type': 'hunter2'}", "[]", "7", null)) {
            send("halom.failures", bad);
        }
        send("halom.curation", "{'v': 1, 'data': {'change': {'type': 'curated', 'item_id': 'hunter2'}}}");
        send("halom.failures", "{'task_type': 't', 'run_id': 'r', 'error': 'disk is full'}");

        List<String> rejected = output(Topic.REJECTED).readValuesToList();
        assertThat(rejected).hasSize(6).noneMatch(text -> text.contains("hunter2"));
        assertThat(rejected.get(1))
                .contains("\"topic\":\"halom.failures\"", "\"offset\":1", "\"reason\":\"run_id is required\"");
        assertThat(metrics.get("halom.records.rejected")
                        .tag("stage", "admit")
                        .counter()
                        .count())
                .isEqualTo(6);
        assertThat(items()).hasSize(1);
    }

    @Test
    void curationOfNoItemIsRejectedVisibly() {
        Curated pin =
                new Curated("default", ItemIds.decision(SCOPE_KEY, "x"), Curation.Action.PIN, "", "", "ops", "", 0);
        send("halom.curation", new String(JournalCodec.encodeSubmitted(pin), UTF_8));

        assertThat(output(Topic.REJECTED).readValuesToList())
                .singleElement()
                .asString()
                .contains("no such item");
    }

    @Test
    void curationWhoseNamespaceIsAnEmailAddressStaysOutOfTheJournal() {
        Curated pin = new Curated(
                "dana@example.com", ItemIds.decision(SCOPE_KEY, "x"), Curation.Action.PIN, "", "", "ops", "", 0);
        send("halom.curation", new String(JournalCodec.encodeSubmitted(pin), UTF_8));

        assertThat(records(GENERATION.journal())).isEmpty();
        assertThat(output(Topic.REJECTED).readValue()).contains("namespace").doesNotContain("dana");
    }

    @Test
    void aTranscriptLeavesADigestAndStaysOutOfTheJournal() {
        send(
                "halom.runs",
                "{'task_type': 't', 'run_id': 'r', 'transcript': [{'role': 'user', 'content': 'plan a trip'},"
                        + " {'role': 'assistant', 'content': 'I booked you a gondola'}]}");

        assertThat(output(GENERATION.journal()).readValue()).doesNotContain("gondola");
        assertThat(output(GENERATION.digests()).readValue()).contains("gondola");
    }

    @Test
    void aRunsDigestAndSessionIdDoNotReplaceEachOther() {
        String session = "{'task_type': 'lead_enrichment', 'run_id': 'r', 'session_id': 'sesn_1'}";
        String both = RUN.replace("'run_id'", "'session_id': 'sesn_1', 'run_id'");
        for (List<String> events : List.of(List.of(RUN, session), List.of(session, RUN), List.of(both, RUN))) {
            events.forEach(event -> send("halom.runs", event));

            Map<String, Digest> compacted = new LinkedHashMap<>();
            records(GENERATION.digests())
                    .forEach(record -> compacted.put(record.key(), Stored.decode(record.value(), Digest.class)));
            Digest read = compacted.values().stream().reduce(Digest::merged).orElseThrow();
            assertThat(read.text()).contains("gondola");
            assertThat(read.sessionId()).isEqualTo("sesn_1");
            assertThat(compacted.keySet()).allMatch(key -> Digest.runKey(key).equals(read.runKey()));
        }
    }

    @Test
    void anInputStampedAheadIsJournalledAtThePresentTime() {
        Instant ahead = Instant.now().plus(Duration.ofDays(365));
        driver.createInputTopic("halom.runs", new StringSerializer(), new StringSerializer())
                .pipeInput("k", RUN.replace('\'', '"'), ahead);

        long now = System.currentTimeMillis();
        assertThat(JournalCodec.records(records(GENERATION.journal()).get(0).value())
                        .get(0)
                        .receivedAt())
                .isLessThanOrEqualTo(now);
        for (String topic : List.of(GENERATION.digests(), GENERATION.lessons(), GENERATION.changelog())) {
            assertThat(records(topic)).as(topic).isNotEmpty().allMatch(record -> record.timestamp() <= now);
        }
        assertThat(metrics.get("halom.records.ahead").counter().count()).isEqualTo(1);
    }

    @Test
    void aJournalThatHoldsAFutureTimeIsLearnedWithoutWritingOne() {
        long ahead = Instant.now().plus(Duration.ofDays(365)).toEpochMilli();
        var admitted = (Admission.Admitted) new Admission(Redactor.standard(), GENERATION)
                .admit(
                        new Source("halom.runs", 0, 0),
                        ahead,
                        RUN.replace('\'', '"').getBytes(UTF_8));
        driver.createInputTopic(GENERATION.journal(), new StringSerializer(), new ByteArraySerializer())
                .pipeInput(SCOPE_KEY, JournalCodec.encode(admitted.records().get(0)), ahead);

        long now = System.currentTimeMillis();
        for (String topic : List.of(GENERATION.lessons(), GENERATION.changelog())) {
            assertThat(records(topic)).as(topic).isNotEmpty().allMatch(record -> record.timestamp() <= now);
        }
    }

    /** The stage numbers and the store's name are in committed offsets and in the changelog's name. */
    @Test
    void theNamesThatKafkaStoresDoNotShift() {
        assertThat(MemoryTopology.of(GENERATION, Redactor.standard(), new CommitPace(100), metrics, () -> {})
                        .describe()
                        .toString())
                .containsSubsequence(
                        "Sub-topology: 0",
                        "Processor: admit",
                        "Sub-topology: 1",
                        "halom.g1.journal",
                        "Processor: learn",
                        "memory");
        assertThat(GENERATION.changelog()).isEqualTo("halom.g1-memory-changelog");
    }
}
