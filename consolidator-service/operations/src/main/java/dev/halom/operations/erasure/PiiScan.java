package dev.halom.operations.erasure;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halom.formats.generation.Generation;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.item.Published;
import dev.halom.formats.journal.Digest;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.journal.TextWalk;
import dev.halom.formats.json.Json;
import dev.halom.formats.json.Stored;
import dev.halom.operations.replay.Cluster;
import dev.halom.platform.kafka.SpanTopic;
import dev.halom.platform.kafka.Topic;
import dev.halom.platform.service.Redactors;
import dev.halom.text.redaction.Redactor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Looks through what is stored for anything that redaction would remove today. It never keeps a value. */
public final class PiiScan {
    /** @param item the run or item that the record is of, or empty */
    public record Finding(String kind, String topic, int partition, long offset, String field, String item) {}

    /** @param findings the first few */
    public record Result(long records, long total, Map<String, Long> byKind, List<Finding> findings) {}

    private static final int MAX_FINDINGS = 100;

    private final Cluster cluster;
    private final Redactor redactor;
    private final Map<String, Long> byKind = new TreeMap<>();
    private final List<Finding> findings = new ArrayList<>();
    private long records;

    private PiiScan(Cluster cluster) {
        this.cluster = cluster;
        this.redactor = Redactors.from(cluster.settings());
    }

    /** @param withInputs whether to read the input topics too, where direct producers' events lie unredacted */
    public static Result run(Cluster cluster, boolean withInputs) {
        PiiScan scan = new PiiScan(cluster);
        for (Generation generation : cluster.control().generations()) {
            scan.read(generation.journal(), JournalCodec::records);
            scan.read(generation.lessons(), value -> List.of(Stored.decode(value, Published.class)));
            scan.read(generation.digests(), value -> List.of(Stored.decode(value, Digest.class)));
        }

        if (withInputs) {
            Topic.INPUTS.forEach(topic -> scan.read(topic, value -> List.of(input(value))));
            if (StoredSpans.exist(cluster)) {
                scan.read(SpanTopic.NAME, value -> List.of(input(value)));
            }
        }
        long total = scan.byKind.values().stream().mapToLong(Long::longValue).sum();
        return new Result(scan.records, total, scan.byKind, scan.findings);
    }

    private void read(String topic, Function<byte[], List<?>> decode) {
        cluster.scan("Scanning", topic, record -> {
            if (record.value() != null) {
                decode.apply(record.value()).forEach(content -> search(record, content));
            }
        });
    }

    private void search(ConsumerRecord<String, byte[]> record, Object content) {
        records++;
        TextWalk.forEach(content, (field, text) -> {
            for (String kind : kinds(field, text)) {
                byKind.merge(kind, 1L, Long::sum);
                if (findings.size() < MAX_FINDINGS) {
                    findings.add(new Finding(
                            kind,
                            record.topic(),
                            record.partition(),
                            record.offset(),
                            redactor.redact(field.toString()),
                            owner(Json.MAPPER.valueToTree(content))));
                }
            }
        });
    }

    /** An input that is not JSON is read as one text. */
    private static Object input(byte[] value) {
        JsonNode tree = InputEvents.parse(value);
        return tree == null
                ? new String(value, UTF_8)
                : Json.MAPPER.convertValue(tree.has("v") && tree.has("data") ? tree.path("data") : tree, Object.class);
    }

    private List<String> kinds(TextWalk.Field field, String text) {

        if (field.isId()) {
            return redactor.holdsSecretOrEmail(text) ? List.of("SECRET_OR_EMAIL") : List.of();
        }
        return redactor.findings(text);
    }

    private String owner(JsonNode content) {
        String run = Stream.of("/change/run/id", "/run/id", "/run_id")
                .map(path -> content.at(path).asText())
                .filter(id -> !id.isEmpty())
                .findFirst()
                .orElse("");
        String item = Stream.of("/id", "/change/id", "/change/item_id")
                .map(path -> content.at(path).asText())
                .filter(ItemIds::isWellFormed)
                .findFirst()
                .orElse("");
        return run.isEmpty() ? item : "run " + redactor.redact(run);
    }
}
