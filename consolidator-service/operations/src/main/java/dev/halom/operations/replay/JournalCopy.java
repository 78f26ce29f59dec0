package dev.halom.operations.replay;

import dev.halom.formats.generation.Generation;
import dev.halom.formats.generation.ReceivedTime;
import dev.halom.formats.id.Scope;
import dev.halom.formats.journal.Change;
import dev.halom.formats.journal.Digest;
import dev.halom.formats.journal.JournalBatch;
import dev.halom.formats.journal.JournalBatcher;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.json.Stored;
import dev.halom.memory.intake.Cleaner;
import dev.halom.memory.intake.Signer;
import dev.halom.memory.learn.Folding;
import dev.halom.platform.kafka.TopicWriter;
import dev.halom.text.redaction.Redactor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Copies one generation's journal and digests into another, through this build's redaction and signatures.
 * A batch that the same rules and patterns have already cleaned is copied as it is. */
final class JournalCopy implements AutoCloseable {
    private static final String STAGE = "Copying the journal";
    private static final int BATCH_RECORDS = 2_000;
    private static final int BATCH_BYTES = 2 << 20;
    private static final int MAX_ROUNDS = 5;
    private static final int SMALL_ROUND = 200;

    /** @param asItIs a whole batch that needs no change, in place of the records */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Pending(String scopeKey, long timestamp, List<JournalRecord> records, byte @Nullable [] asItIs) {}

    private final Cluster cluster;
    private final Generation from;
    private final Generation to;
    private final JournalFilter filter;
    private final Signer signer;
    private final Cleaner cleaner;
    private final TopicWriter writer;
    private final int cleanedBy;
    private final JournalBatcher batcher;
    private final List<Pending> batch = new ArrayList<>();
    private CompletableFuture<List<Pending>> signing = CompletableFuture.completedFuture(List.of());
    private final BelievableTimes times = new BelievableTimes(System::currentTimeMillis, System.currentTimeMillis());
    private final Map<String, Long> removedByScope = new HashMap<>();
    private final Set<String> resignedScopes = ConcurrentHashMap.newKeySet();

    private final JournalFold fold = new JournalFold();
    private final Inventory written = new Inventory();
    private int batchBytes;
    private long copied;

    JournalCopy(Cluster cluster, Generation from, Generation to, JournalFilter filter, Redactor redactor) {
        this.cluster = cluster;
        this.from = from;
        this.to = to;
        this.filter = filter;
        // A failure that a filter has changed may no longer match its cause, so it is signed again.
        this.signer = new Signer(redactor, from.runsHere() && filter.equals(JournalFilter.KEEP_ALL));
        this.cleaner = new Cleaner(redactor);
        this.writer = new TopicWriter(cluster.kafka());
        this.cleanedBy = Signer.cleanedBy(redactor);
        this.batcher = new JournalBatcher(cleanedBy, this::write);
    }

    /** Writes a summary of what was received before a time, which {@link #run} then leaves out. */
    Folding.Result fold(long before) {
        return fold.run(cluster, from, to.rules(), before, this::cleaned, summary -> {
            batcher.add(times.correct(summary), summary.receivedAt());
            copied++;
        });
    }

    private List<JournalRecord> cleaned(byte[] journalBatch) {
        List<JournalRecord> records = JournalCodec.records(journalBatch);
        return JournalCodec.header(journalBatch).cleanedBy() == cleanedBy
                ? records
                : records.stream().map(this::resigned).toList();
    }

    /**
     * Returns the input offsets at which the new generation goes on. What came in during one round is copied in the
     * next, since the journal keeps the order in which inputs were admitted, and the input topics do not.
     *
     * @param cuts gives the point up to which each round copies
     */
    Map<TopicPartition, Long> run(Supplier<Cut> cuts) {
        Cut done = Cut.START;
        Map<TopicPartition, Long> digestsDone = Map.of();
        for (int round = 0; round < MAX_ROUNDS; round++) {
            long before = copied;
            Cut next = cuts.get();
            Map<TopicPartition, Long> digestEnds = cluster.ends(List.of(from.digests()));
            copyJournal(done, next);
            cluster.scan(STAGE, digestsDone, digestEnds, this::copyDigest);
            writer.flush();
            done = next;
            digestsDone = digestEnds;
            if (copied - before < SMALL_ROUND) {
                break;
            }
        }
        return done.inputs();
    }

    long copied() {
        return copied;
    }

    /** What Kafka has acknowledged, once {@link #run} has returned. */
    Inventory written() {
        return written;
    }

    long correctedTimes() {
        return times.corrected();
    }

    /** How many records the filter took out, for each task type in which it changed anything. */
    Map<String, Long> removedByScope() {
        return removedByScope;
    }

    /** The task types in which redaction or signing changed a record, and so perhaps an id. */
    Set<String> resignedScopes() {
        return resignedScopes;
    }

    private void copyJournal(Cut done, Cut next) {
        cluster.scan(STAGE, done.settled(), next.ends(), stored -> {
            batch.add(taken(stored, done, next));
            batchBytes += stored.value().length;
            if (batch.size() >= BATCH_RECORDS || batchBytes >= BATCH_BYTES) {
                sendBatch();
            }
        });
        sendBatch();
        sendSigned(CompletableFuture.completedFuture(List.of()));
        batcher.flush();
    }

    private Pending taken(ConsumerRecord<String, byte[]> stored, Cut done, Cut next) {
        TopicPartition partition = new TopicPartition(stored.topic(), stored.partition());
        JournalBatch.Header header = JournalCodec.header(stored.value());
        int folded = fold.foldedAmongNext(stored.key(), header.records());
        if (folded > 0 && folded == header.records()) {
            return new Pending(stored.key(), stored.timestamp(), List.of(), null);
        }
        if (folded == 0
                && filter.equals(JournalFilter.KEEP_ALL)
                && next.coversAllSince(done, partition, stored.offset())) {
            if (header.cleanedBy() == cleanedBy && times.believes(stored.key(), header.lastReceived())) {
                copied += header.records();
                return new Pending(stored.key(), stored.timestamp(), List.of(), stored.value());
            }
        }
        List<JournalRecord> kept = new ArrayList<>();
        List<JournalRecord> records = JournalCodec.records(stored.value());
        for (JournalRecord record : records.subList(folded, records.size())) {
            if (next.covers(partition, stored.offset(), record.source())
                    && !done.covers(partition, stored.offset(), record.source())) {
                kept.addAll(filtered(record));
            }
        }
        copied += kept.size();
        return new Pending(stored.key(), stored.timestamp(), kept, null);
    }

    /** An erasure cannot be undone, so it does not also change times by the word of this machine's clock. */
    private List<JournalRecord> filtered(JournalRecord record) {
        if (filter.equals(JournalFilter.KEEP_ALL)) {
            return List.of(times.correct(record));
        }
        List<JournalRecord> kept = filter.apply(record);
        if (!kept.equals(List.of(record))) {
            removedByScope.merge(record.change().scopeKey(), 1L - kept.size(), Long::sum);
        }
        return kept;
    }

    /** One batch is signed on all cores while the one before it is sent and the next is read. The order is kept. */
    private void sendBatch() {
        List<Pending> taken = List.copyOf(batch);
        sendSigned(CompletableFuture.supplyAsync(
                () -> taken.parallelStream().map(this::resigned).toList()));
        batch.clear();
        batchBytes = 0;
    }

    private void sendSigned(CompletableFuture<List<Pending>> next) {
        cluster.requireListed(to);
        for (Pending pending : signing.join()) {
            pending.records().forEach(record -> batcher.add(record, pending.timestamp()));
            if (pending.asItIs() != null) {
                batcher.flush(pending.scopeKey());
                write(pending.scopeKey(), pending.timestamp(), pending.asItIs());
            }
        }
        signing = next;
    }

    private void write(String scopeKey, long timestamp, byte[] journalBatch) {
        writer.send(record(to.journal(), scopeKey, timestamp, journalBatch));
        written.add(scopeKey, JournalCodec.header(journalBatch));
    }

    private Pending resigned(Pending pending) {
        return new Pending(
                pending.scopeKey(),
                pending.timestamp(),
                pending.records().stream().map(this::resigned).toList(),
                pending.asItIs());
    }

    private JournalRecord resigned(JournalRecord old) {
        Change change = signer.resign(old.change(), from.number());
        if (!change.equals(old.change())) {
            resignedScopes.add(change.scopeKey());
        }
        return new JournalRecord(old.source(), old.receivedAt(), change);
    }

    private void copyDigest(ConsumerRecord<String, byte[]> stored) {
        Digest old = stored.value() == null ? null : Stored.decode(stored.value(), Digest.class);
        if (!filter.keeps(stored.key(), old)) {
            return;
        }
        if (old == null) {
            // Older builds kept a run's session id under the text's key, so their deletions must reach both.
            for (String key : List.of(Digest.runKey(stored.key()), Digest.sessionKey(stored.key()))) {
                writer.send(record(to.digests(), key, stored.timestamp(), null));
            }
            return;
        }
        long receivedAt = ReceivedTime.bounded(old.receivedAt(), System.currentTimeMillis());
        Digest cleaned = new Digest(old.run(), receivedAt, old.outcome(), old.sessionId(), cleaner.digest(old.text()));
        for (Digest digest : cleaned.records()) {
            writer.send(record(to.digests(), digest.key(), stored.timestamp(), Stored.encode(digest)));
        }
    }

    private ProducerRecord<String, byte[]> record(String topic, String key, long timestamp, byte @Nullable [] value) {
        // Brokers refuse a timestamp that lies ahead of their clock.
        long bounded = ReceivedTime.bounded(timestamp, System.currentTimeMillis());
        return new ProducerRecord<>(topic, Scope.partitionOf(key, to.partitions()), bounded, key, value);
    }

    @Override
    public void close() {
        writer.close();
    }
}
