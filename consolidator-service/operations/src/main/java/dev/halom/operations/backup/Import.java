package dev.halom.operations.backup;

import dev.halom.dreams.ledger.Ledger;
import dev.halom.formats.generation.Control;
import dev.halom.formats.generation.Generation;
import dev.halom.formats.id.Scope;
import dev.halom.formats.journal.Digest;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.json.Stored;
import dev.halom.formats.util.Lists;
import dev.halom.operations.replay.Cluster;
import dev.halom.operations.replay.JournalAudit;
import dev.halom.operations.replay.UnfinishedErasure;
import dev.halom.platform.kafka.Topic;
import dev.halom.platform.kafka.TopicWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Adds to a cluster what it does not have yet. Journal records go in through the curation topic, in their order. */
public final class Import implements AutoCloseable {
    /**
     * @param skipped what was there already
     * @param overlapping what was left out because it and the cluster cover the same time, and one of them is folded
     */
    public record Result(Backup added, long skipped, long overlapping) {}

    private final Cluster cluster;
    private final Control control;
    private final SeenRecords seen;
    private final Set<String> keys = new HashSet<>();
    private final TopicWriter writer;
    private long journal;
    private long digests;
    private long dreams;
    private long skipped;
    private long overlapping;

    public Import(Cluster cluster) {
        this.cluster = cluster;
        this.control = cluster.control();
        UnfinishedErasure.requireNone(control);

        Generation active = control.activeGeneration();
        // What the cluster has already is read from its journal, so with a part of that lost it would count twice.
        JournalAudit.requireWhole(cluster, active);
        // An import that was killed may still be on its way to the journal.
        cluster.catchUp(SeenRecords.STAGE, active);
        this.seen = new SeenRecords(cluster, active);
        List.of(active.digests(), Topic.DREAMS)
                .forEach(topic -> cluster.scan(SeenRecords.STAGE, topic, record -> keys.add(record.key())));
        this.writer = new TopicWriter(cluster.kafka());
    }

    public void add(ImportEntry entry) {
        if (entry instanceof ImportEntry.OfJournal of && !seen.claim(of.record())) {
            add(of.record());
        } else if (entry instanceof ImportEntry.OfDigests of
                && keys.add(of.digest().key())) {
            // Not a session id's record that is there already, since that may be newer.
            of.digest().records().stream()
                    .filter(record -> record.equals(of.digest()) || !keys.contains(record.key()))
                    .forEach(this::add);
            digests++;
        } else if (entry instanceof ImportEntry.OfDreams of
                && keys.add(of.entry().key())) {
            writer.send(Ledger.put(of.entry()));
            dreams++;
        } else {
            skipped++;
        }
    }

    private void add(JournalRecord record) {
        if (seen.overlapsFold(record)) {
            overlapping++;
        } else {
            writer.send(new ProducerRecord<>(Topic.CURATION, record.change().scopeKey(), Stored.encodeAsJson(record)));
            journal++;
        }
    }

    /** Keeps its original time, so that it expires when it would have. */
    private void add(Digest digest) {
        long at = Math.min(digest.receivedAt(), System.currentTimeMillis());
        for (Generation generation : Lists.without(control.generations(), cluster.lostTopics()::stops)) {
            writer.send(new ProducerRecord<>(
                    generation.digests(),
                    Scope.partitionOf(digest.key(), generation.partitions()),
                    at,
                    digest.key(),
                    Stored.encode(digest)));
        }
    }

    /** Returns once all has been learned. */
    public Result finish() {
        writer.flush();
        cluster.catchUp("Learning", cluster.control().activeGeneration());
        return new Result(new Backup(journal, digests, dreams), skipped, overlapping);
    }

    @Override
    public void close() {
        writer.close();
    }
}
