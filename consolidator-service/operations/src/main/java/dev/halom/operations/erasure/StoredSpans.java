package dev.halom.operations.erasure;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halom.formats.journal.TextWalk;
import dev.halom.formats.span.SpanProgress;
import dev.halom.formats.util.HalomException;
import dev.halom.memory.trace.Span;
import dev.halom.memory.trace.SpanBatch;
import dev.halom.memory.trace.SpanReader;
import dev.halom.operations.replay.Cluster;
import dev.halom.platform.kafka.SpanTopic;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Searches {@code halom.spans}, which holds the spans that still wait, and what Collectors sent unredacted. */
final class StoredSpans {
    private static final String STAGE = "Searching the spans";
    private static final Set<String> ID_FIELDS = Set.of("id", "parent_id", "trace_id", "subject_hash");
    private static final SpanReader READER = SpanReader.forFiles();

    private StoredSpans() {}

    static boolean exist(Cluster cluster) {
        return cluster.topics().contains(SpanTopic.NAME);
    }

    static boolean hold(Cluster cluster, Target target) {
        return exist(cluster) && cluster.anyMatch(STAGE, SpanTopic.NAME, record -> holds(record, target));
    }

    private static boolean holds(ConsumerRecord<String, byte[]> record, Target target) {
        boolean raw = record.value() != null && !SpanBatch.KEY.equals(record.key());
        return (raw && target.mayBeIn(new String(record.value(), UTF_8)))
                || spans(record).stream().anyMatch(span -> names(span, target));
    }

    /** The keys of the traces that may still be open, and that have a span which points to the target. */
    static List<String> openTraces(Cluster cluster, Target target) {
        if (!exist(cluster)) {
            return List.of();
        }
        SpanProgress progress = SpanTopic.progress(cluster.admin());
        long from = Math.max(SpanTopic.start(cluster.admin()), progress == null ? 0 : progress.from());
        Set<String> keys = new LinkedHashSet<>();
        cluster.scan(
                STAGE,
                Map.of(SpanTopic.PARTITION, from),
                Map.of(SpanTopic.PARTITION, SpanTopic.end(cluster.admin())),
                record -> spans(record).stream()
                        .filter(span -> names(span, target))
                        .forEach(span -> keys.add(span.traceKey())));
        return List.copyOf(keys);
    }

    private static List<Span> spans(ConsumerRecord<String, byte[]> record) {
        try {
            return READER.record(record.key(), record.value()).spans();
        } catch (HalomException unreadable) {
            return List.of();
        }
    }

    /** An id is random hex, in which a short word can turn up by chance. */
    private static boolean names(Span span, Target target) {
        String namespace = span.namespace();
        return (target.isRuns() && target.isNamedBy(namespace, span.traceId() + '-' + span.id()))
                || TextWalk.anyMatch(
                        span,
                        (field, text) -> (target.isRuns() || !ID_FIELDS.contains(field.name()))
                                && target.isNamedBy(namespace, text));
    }
}
