package dev.halom.consolidator.stream;

import dev.halom.formats.journal.Digest;
import dev.halom.formats.journal.JournalBatcher;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.Source;
import dev.halom.formats.json.Json;
import dev.halom.formats.json.Stored;
import dev.halom.memory.intake.Admission;
import io.micrometer.core.instrument.Counter;
import java.util.Objects;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** Re-keys by scope, so a producer's own key and partitioner do not matter. Its headers are dropped. */
final class AdmitProcessor extends ContextualProcessor<byte[], BoundTime.Stamped, String, byte[]> {
    private final Admission admission;
    private final int cleanedBy;
    private final Counter admitted;
    private final Counter rejected;
    private final Counter stampedAhead;
    private final CommitPace pace;
    private CommitPace.@Nullable OfTask commits;
    private @Nullable JournalBatcher batcher;
    private long latestTimestamp;

    AdmitProcessor(Admission admission, int cleanedBy, CommitPace pace, RecordCounters counters) {
        this.cleanedBy = cleanedBy;
        this.pace = pace;
        this.admission = admission;
        this.admitted = counters.admitted();
        this.rejected = counters.rejected("admit");
        this.stampedAhead = counters.stampedAhead();
    }

    @Override
    public void init(ProcessorContext<String, byte[]> context) {
        super.init(context);
        commits = pace.of(context);
        // Made anew each time, since a task that is revived after an aborted transaction reads its inputs again.
        JournalBatcher fresh = new JournalBatcher(
                cleanedBy,
                (scopeKey, timestamp, batch) ->
                        context.forward(new Record<>(scopeKey, batch, timestamp), MemoryTopology.TO_JOURNAL));
        BeforeCommit.register(context, () -> latestTimestamp, fresh::flush);
        batcher = fresh;
    }

    @Override
    public void process(Record<byte[], BoundTime.Stamped> input) {
        RecordMetadata from = context().recordMetadata().orElseThrow();
        long at = input.timestamp();
        latestTimestamp = at;
        if (at != input.value().timestamp()) {
            stampedAhead.increment();
        }
        Objects.requireNonNull(commits).took(at);
        Admission.Result result = admission.admit(
                new Source(from.topic(), from.partition(), from.offset()),
                at,
                input.value().bytes());
        if (result instanceof Admission.Admitted accepted) {
            for (JournalRecord record : accepted.records()) {
                Objects.requireNonNull(batcher).add(record, at);
            }
            for (Digest whole : accepted.digests()) {
                for (Digest digest : whole.records()) {
                    context().forward(new Record<>(digest.key(), Stored.encode(digest), at), MemoryTopology.TO_DIGESTS);
                }
            }
            admitted.increment();
        } else if (result instanceof Admission.Refused refused) {
            context()
                    .forward(
                            new Record<>(from.topic(), Json.bytes(refused.rejection()), at),
                            MemoryTopology.ADMIT_TO_REJECTED);
            rejected.increment();
        }
    }
}
