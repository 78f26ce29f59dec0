package dev.halom.consolidator.stream;

import dev.halom.formats.generation.Generation;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.Source;
import dev.halom.platform.kafka.KafkaClients;
import dev.halom.platform.kafka.Offsets;
import dev.halom.platform.kafka.Topic;
import dev.halom.platform.kafka.TopicScan;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Mends a generation's place in the inputs before it starts. */
final class InputOffsets {
    private static final Logger LOG = LoggerFactory.getLogger(InputOffsets.class);

    private InputOffsets() {}

    /** Kafka forgets the offsets of a group that has been stopped for long. */
    static void recoverIfExpired(Generation generation, Admin admin, KafkaClients kafka) {
        List<TopicPartition> inputs = Offsets.partitions(admin, Topic.INPUTS);
        if (Collections.disjoint(
                        Offsets.committed(admin, generation.applicationId()).keySet(), inputs)
                && commit(generation, fromJournal(generation, inputs, admin, kafka), admin)) {
            LOG.warn(
                    "Kafka no longer had the offsets of generation {}. They were recovered from its journal.",
                    generation.number());
        }
    }

    /** An app that ran while an input was replaced may have committed offsets of the old topic for the new one. */
    static void rewind(Generation generation, List<String> replacedInputs, Admin admin) {
        Map<TopicPartition, Long> positions = Offsets.committed(admin, generation.applicationId());
        positions.keySet().removeIf(partition -> !replacedInputs.contains(partition.topic()));
        positions.replaceAll((partition, offset) -> 0L);
        commit(generation, positions, admin);
    }

    /** Each journal record names the input that it came from, so the journal knows how far admit had got. */
    private static Map<TopicPartition, Long> fromJournal(
            Generation generation, List<TopicPartition> inputs, Admin admin, KafkaClients kafka) {
        Map<TopicPartition, Long> positions = new HashMap<>();
        Map<TopicPartition, Long> admittedUntil = new HashMap<>();
        TopicScan.whole(kafka, generation.journal(), record -> {
            for (JournalRecord entry : JournalCodec.records(record.value())) {
                Source source = entry.source();
                if (source != null) {
                    TopicPartition input = new TopicPartition(source.topic(), source.partition());
                    positions.merge(input, source.offset() + 1, Math::max);
                    admittedUntil.merge(input, record.timestamp(), Math::max);
                }
            }
        });
        positions.keySet().retainAll(inputs);
        if (positions.isEmpty()) {
            return positions;
        }
        // A journal may name offsets of an earlier topic of the same name, so nothing that came after it is skipped.
        Offsets.ends(admin, positions.keySet()).forEach((input, end) -> positions.merge(input, end, Math::min));
        Map<TopicPartition, OffsetSpec> later = new HashMap<>();
        positions
                .keySet()
                .forEach(input -> later.put(input, OffsetSpec.forTimestamp(admittedUntil.getOrDefault(input, 0L) + 1)));
        KafkaClients.await(admin.listOffsets(later).all()).forEach((input, first) -> {
            if (first.offset() >= 0) {
                positions.merge(input, first.offset(), Math::min);
            }
        });
        return positions;
    }

    private static boolean commit(Generation generation, Map<TopicPartition, Long> positions, Admin admin) {
        if (positions.isEmpty()) {
            return false;
        }
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        positions.forEach((input, offset) -> offsets.put(input, new OffsetAndMetadata(offset)));
        try {
            KafkaClients.await(admin.alterConsumerGroupOffsets(generation.applicationId(), offsets)
                    .all());
            return true;
        } catch (UnknownMemberIdException expected) {
            // The group has a member: another copy has made this check, and started.
            return false;
        }
    }
}
