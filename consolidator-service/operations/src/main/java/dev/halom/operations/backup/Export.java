package dev.halom.operations.backup;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halom.dreams.ledger.Entry;
import dev.halom.formats.generation.Control;
import dev.halom.formats.generation.Generation;
import dev.halom.formats.journal.Digest;
import dev.halom.formats.json.Json;
import dev.halom.formats.json.Stored;
import dev.halom.formats.json.Times;
import dev.halom.formats.util.HalomException;
import dev.halom.operations.replay.Cluster;
import dev.halom.operations.replay.JournalAudit;
import dev.halom.operations.replay.UnfinishedErasure;
import dev.halom.platform.kafka.Topic;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Writes out the active generation's journal, from which all memory follows, with its digests and dreams. */
public final class Export {
    private static final String STAGE = "Exporting";

    private final Cluster cluster;
    private final Consumer<JsonNode> lines;

    private Export(Cluster cluster, Consumer<JsonNode> lines) {
        this.cluster = cluster;
        this.lines = lines;
    }

    /**
     * @param acceptLoss whether to export what is left of a journal that has lost records, rather than refuse
     * @param warnings is told of anything that the export lacks
     */
    public static Backup write(
            Cluster cluster, boolean acceptLoss, Consumer<JsonNode> lines, Consumer<String> warnings) {
        Control control = cluster.control();
        UnfinishedErasure.requireNone(control);
        Generation active = control.activeGeneration();
        String fault = JournalAudit.fault(cluster, active);
        if (!fault.isEmpty() && !acceptLoss) {
            throw new HalomException(fault + " To export only what is left, pass --accept-loss.");
        }
        if (!fault.isEmpty()) {
            warnings.accept("This export is incomplete. " + fault);
        }
        cluster.lostTopics().all().stream()
                .filter(lost -> List.of(active.digests(), Topic.DREAMS).contains(lost.name()))
                .forEach(lost -> warnings.accept(lost.message()));

        if (!cluster.tryCatchUp(STAGE, active)) {
            warnings.accept(
                    "No consolidator is working, so events that are still in the input topics are not in this export.");
        }
        lines.accept(Json.object()
                .put(ExportFormat.HEADER, ExportFormat.VERSION)
                .put("exported_at", Times.format(System.currentTimeMillis()))
                .set(ExportFormat.RULES, Json.MAPPER.valueToTree(active.rules())));
        Export export = new Export(cluster, lines);
        Backup counts = new Backup(export.journal(active), export.digests(active), export.dreams());
        lines.accept(Json.object().set(ExportFormat.END, Json.MAPPER.valueToTree(counts)));
        return counts;
    }

    private long journal(Generation generation) {
        AtomicLong count = new AtomicLong();
        cluster.scanJournal(STAGE, generation, record -> {
            ObjectNode stored = ExportFormat.tree(record);
            stored.withObjectProperty("data").remove("source");
            renumber(stored, generation.number());
            lines.accept(Json.object().set(ExportFormat.JOURNAL, stored));
            count.incrementAndGet();
        });
        return count.get();
    }

    /** Curation finds its items by comparing generation numbers, so an export's must be below any cluster's. */
    private static void renumber(JsonNode node, int active) {
        for (String field : List.of("generation", "last_generation")) {
            if (node instanceof ObjectNode object && object.has(field)) {
                object.put(field, object.path(field).asInt() - active + Generation.OF_BACKUP);
            }
        }
        node.forEach(child -> renumber(child, active));
    }

    private long digests(Generation generation) {
        return latest(
                generation.digests(),
                record -> Json.object()
                        .set(ExportFormat.DIGEST, ExportFormat.tree(Stored.decode(record.value(), Digest.class))));
    }

    private long dreams() {
        return latest(Topic.DREAMS, record -> {
            Entry entry = Stored.decode(record.value(), Entry.class);
            return ExportFormat.isExported(entry)
                    ? Json.object().set(ExportFormat.DREAM, ExportFormat.tree(entry))
                    : null;
        });
    }

    /** Writes the line of each key's latest value. Each partition is read twice, so that only its keys are held. */
    private long latest(String topic, Function<ConsumerRecord<String, byte[]>, @Nullable JsonNode> line) {
        return cluster.ends(List.of(topic)).entrySet().stream()
                .mapToLong(end -> latest(Map.ofEntries(end), line))
                .sum();
    }

    private long latest(
            Map<TopicPartition, Long> ends, Function<ConsumerRecord<String, byte[]>, @Nullable JsonNode> line) {
        Map<String, Long> offsets = new HashMap<>();
        cluster.scan(
                STAGE,
                Map.of(),
                ends,
                record -> offsets.compute(
                        record.key(), (key, earlier) -> record.value() == null ? null : record.offset()));
        AtomicLong count = new AtomicLong();
        cluster.scan(STAGE, Map.of(), ends, record -> {
            JsonNode written = offsets.getOrDefault(record.key(), -1L) == record.offset() ? line.apply(record) : null;
            if (written != null) {
                lines.accept(written);
                count.incrementAndGet();
            }
        });
        return count.get();
    }
}
