package dev.halom.operations.erasure;

import dev.halom.formats.generation.Generation;
import dev.halom.formats.journal.Digest;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.json.Stored;
import dev.halom.operations.replay.Cluster;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;

/** A generation's journal and digests, which can be read more than once. */
interface History {
    void journal(Consumer<JournalRecord> visitor);

    void digests(Consumer<Digest> visitor);

    /** Up to where they end now, so that each reading sees the same records. */
    static History of(Cluster cluster, Generation generation, String stage) {
        Map<TopicPartition, Long> journalEnds = cluster.ends(List.of(generation.journal()));
        Map<TopicPartition, Long> digestEnds = cluster.ends(List.of(generation.digests()));
        return new History() {
            @Override
            public void journal(Consumer<JournalRecord> visitor) {
                cluster.scan(
                        stage,
                        Map.of(),
                        journalEnds,
                        record -> JournalCodec.records(record.value()).forEach(visitor));
            }

            @Override
            public void digests(Consumer<Digest> visitor) {
                cluster.scan(stage, Map.of(), digestEnds, record -> {
                    if (record.value() != null) {
                        visitor.accept(Stored.decode(record.value(), Digest.class));
                    }
                });
            }
        };
    }
}
