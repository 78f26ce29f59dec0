package dev.halom.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.json.Stored;
import dev.halom.platform.kafka.KafkaClients;
import dev.halom.platform.kafka.Topic;
import dev.halom.platform.kafka.TopicScan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Checks the topics record by record. Memory counts distinct runs, so its counts would come out right even if the
 * pipeline repeated a record.
 */
final class Audit {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Audit() {}

    /** Every input must be in the journal once, and each of the load's empty pins refused once. Returns their number. */
    static int eachInputOnce(KafkaClients kafka) {
        Map<String, Integer> toJournal = new HashMap<>();
        Map<String, Integer> toRefuse = new HashMap<>();
        for (String topic : Topic.INPUTS) {
            TopicScan.whole(kafka, topic, record -> {
                String place = topic + "/" + record.partition() + "/" + record.offset();
                toJournal.put(place, 1);
                if (topic.equals(Topic.CURATION)) {
                    toRefuse.put(place, 1);
                }
            });
        }
        int inputs = toJournal.size();
        assertThat(toRefuse).isNotEmpty();
        tickOff(kafka, "halom.g1.journal", "/data/source", toJournal);
        tickOff(kafka, Topic.REJECTED, "", toRefuse);
        return inputs;
    }

    private static void tickOff(KafkaClients kafka, String topic, String pointer, Map<String, Integer> owed) {
        TopicScan.whole(kafka, topic, record -> {
            List<JsonNode> entries = topic.equals(Topic.REJECTED)
                    ? List.of(parse(record.value()))
                    : JournalCodec.records(record.value()).stream()
                            .map(entry -> parse(Stored.encodeAsJson(entry)))
                            .toList();
            for (JsonNode entry : entries) {
                JsonNode source = entry.at(pointer);
                String place = source.path("topic").asText() + "/"
                        + source.path("partition").asInt() + "/"
                        + source.path("offset").asLong();
                owed.merge(place, -1, Integer::sum);
            }
        });
        assertThat(owed.values().stream().filter(times -> times > 0).count())
                .as("missing from " + topic)
                .isZero();
        assertThat(owed.values().stream().filter(times -> times < 0).count())
                .as("repeated in " + topic)
                .isZero();
    }

    private static JsonNode parse(byte[] value) {
        try {
            return JSON.readTree(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
