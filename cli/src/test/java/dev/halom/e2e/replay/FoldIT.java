package dev.halom.e2e.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halom.e2e.support.Cli;
import dev.halom.formats.item.Rules;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.Source;
import dev.halom.formats.json.Stored;
import dev.halom.formats.util.Lists;
import dev.halom.memory.intake.Admission;
import dev.halom.platform.kafka.KafkaClients;
import dev.halom.platform.kafka.Topic;
import dev.halom.text.redaction.Redactor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Old history comes in as it does from a backup, with its own times. */
@Tag("full")
class FoldIT {
    @RegisterExtension
    static final OwnHalom HALOM = new OwnHalom();

    private static final String SHOP = "task_type=shop";

    private final Memories memory = HALOM.memory();

    /** Counts the journal entries that a command reads, whatever it reads them for. */
    public static final class JournalReads
            implements ConsumerInterceptor<String, byte[]>, ProducerInterceptor<String, byte[]> {
        static final AtomicLong ENTRIES = new AtomicLong();

        /** A wait for the consolidator peeks at the next record. */
        private boolean isProbe;

        @Override
        public ConsumerRecords<String, byte[]> onConsume(ConsumerRecords<String, byte[]> records) {
            records.forEach(record -> ENTRIES.addAndGet(
                    record.topic().endsWith(".journal") && !isProbe
                            ? JournalCodec.header(record.value()).records()
                            : 0));
            return records;
        }

        /** The setting reaches the command's producers too. */
        @Override
        public ProducerRecord<String, byte[]> onSend(ProducerRecord<String, byte[]> record) {
            return record;
        }

        @Override
        public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

        @Override
        public void configure(Map<String, ?> configs) {
            isProbe = String.valueOf(configs.get("max.poll.records")).equals("1");
        }

        @Override
        public void close() {}
    }

    private void happened(int daysAgo, String... runs) {
        Admission admission = new Admission(Redactor.standard(), 1);
        long at = System.currentTimeMillis() - daysAgo * Rules.DAY_MILLIS;
        try (KafkaProducer<String, byte[]> producer = memory.kafka().producer(Map.of())) {
            for (String run : runs) {
                JournalRecord record = ((Admission.Admitted)
                                admission.admit(new Source("halom.runs", 0, 0), at, run.getBytes(UTF_8)))
                        .records()
                        .get(0);
                KafkaClients.await(producer.send(new ProducerRecord<>(Topic.CURATION, Stored.encodeAsJson(record))));
            }
        }
        memory.client().sync();
    }

    private List<JsonNode> itemsWithoutEvidence() {
        List<JsonNode> items = memory.items(SHOP);
        items.forEach(item -> ((ObjectNode) item).remove("evidence"));
        return items;
    }

    private String export(String name) {
        Path file = HALOM.folder().resolve(name);
        memory.operate("export", file.toString());
        return file.toString();
    }

    @Test
    void aFoldKeepsWhatRecursAndExportImportAndErasureStillWork() throws IOException {
        for (int i = 0; i < 3; i++) {
            happened(
                    600 - i,
                    Memories.failure("shop", "old-" + i, "HTTP 403"),
                    Memories.failure("shop", "old-" + i, "the vault of project nightjar is sealed"));
        }
        happened(500, Memories.failure("shop", "old-once", "disk is full"));
        happened(401, Memories.failure("shop", "long", "HTTP 403"));
        happened(399, Memories.failure("shop", "long", "HTTP 403"));
        memory.client()
                .publish(IntStream.range(0, 6)
                        .mapToObj(i -> Memories.json(
                                "{'task_type':'shop','run_id':'new-%d','subject_id':'#%<d','failures':[{'tool':'api','error':'HTTP 403'}]}",
                                i))
                        .toArray(String[]::new));
        List<JsonNode> staying =
                Lists.without(itemsWithoutEvidence(), item -> item.get("runs").asInt() < 3);
        String unfolded = export("unfolded.jsonl");
        assertThat(memory.run("replay", "--fold-before", "30d").err()).contains("at least 90d");
        assertThat(memory.run("replay", "--fold-before", "13 months").err()).contains("such as 400d");

        assertThat(Cli.ok(memory.command("replay", "--fold-before", "400d")))
                .contains("Folded 8 journal records", "summary of 2 items", "left out 1 item")
                .contains("2 unchanged, 0 changed, 0 added, 1 removed", "generations drop 1");

        memory.client().sync();
        assertThat(itemsWithoutEvidence()).hasSize(2).isEqualTo(staying);
        String folded = export("folded.jsonl");
        assertThat(Files.readString(Path.of(folded))).contains("nightjar").doesNotContain("old-", "disk");
        assertThat(memory.operate("import", unfolded).get("overlapping").asInt())
                .isEqualTo(8);
        assertThat(memory.item(SHOP, "403").get("runs").asInt()).isEqualTo(10);

        Path subjects = Files.writeString(HALOM.folder().resolve("week.txt"), "\uFEFF#0\r\n\r\n #1 \r\n#77");
        long entries = Files.readString(Path.of(folded))
                .lines()
                .filter(line -> line.startsWith("{\"journal"))
                .count();
        JsonNode erased = memory.operate(
                "erase",
                "--subjects-file",
                subjects.toString(),
                "--run",
                "new-2",
                "--run",
                "new-3",
                "--yes",
                "--set",
                "HALOM_KAFKA_INTERCEPTOR_CLASSES=" + JournalReads.class.getName());
        assertThat(JournalReads.ENTRIES).hasValue(3 * entries);
        assertThat(erased.get("folded_history").asBoolean()).isTrue();
        assertThat(erased.get("unknown_ids").toString()).isEqualTo("[\"#77\"]");
        assertThat(memory.item(SHOP, "403").get("runs").asInt()).isEqualTo(6);

        memory.operate("erase", "--namespace", "default", "--yes");
        assertThat(memory.items(SHOP)).isEmpty();
        memory.operate("import", folded);
        assertThat(itemsWithoutEvidence()).isEqualTo(staying);
    }
}
