package dev.halom.operations.erasure;

import dev.halom.formats.generation.Generation;
import dev.halom.formats.journal.Digest;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.json.Stored;
import dev.halom.operations.replay.Cluster;
import dev.halom.operations.replay.JournalAudit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A history in Kafka, up to where it ends now. */
final class StoredHistory implements History {
    private final Cluster cluster;
    private final String stage;
    private final Set<String> namespaces;
    private final Map<TopicPartition, Long> journalStarts;
    private final Map<TopicPartition, Long> journalEnds;
    private final Map<TopicPartition, Long> digestEnds;
    private @Nullable JournalAudit audit;

    /** @param journalStarts where its journal begins; a partition that is absent begins at its start */
    StoredHistory(
            Cluster cluster,
            Generation generation,
            String stage,
            Set<String> namespaces,
            Map<TopicPartition, Long> journalStarts) {
        this.cluster = cluster;
        this.stage = stage;
        this.namespaces = namespaces;
        this.journalStarts = journalStarts;
        this.journalEnds = cluster.ends(List.of(generation.journal()));
        this.digestEnds = cluster.ends(List.of(generation.digests()));
    }

    /** Has the next reading of the journal serve an audit too. */
    void shareNextReading(JournalAudit with) {
        audit = with;
    }

    Map<TopicPartition, Long> journalEnds() {
        return journalEnds;
    }

    @Override
    public Set<String> namespaces() {
        return namespaces;
    }

    @Override
    public void journal(Consumer<JournalRecord> visitor) {
        cluster.scan(stage, journalStarts, journalEnds, record -> {
            if (audit != null) {
                audit.add(record);
            }
            JournalCodec.records(record.value()).forEach(visitor);
        });
        audit = null;
    }

    @Override
    public void digests(Consumer<Digest> visitor) {
        cluster.scan(stage, Map.of(), digestEnds, record -> {
            if (record.value() != null) {
                visitor.accept(Stored.decode(record.value(), Digest.class));
            }
        });
    }
}
