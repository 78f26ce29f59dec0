package dev.halom.operations.erasure;

import dev.halom.formats.generation.Control;
import dev.halom.formats.generation.Generation;
import dev.halom.formats.util.Lists;
import dev.halom.operations.replay.Cluster;
import dev.halom.operations.replay.JournalAudit;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.apache.kafka.common.TopicPartition;

/**
 * Where a target is stored now. The other generations and the inputs are read only if the active generation has
 * nothing of it, since they are all cleared otherwise.
 *
 * @param generations as they were then
 * @param journalEnds up to where the active journal was read
 * @param dryRun a filter that has run over the active generation's history
 * @param openTraces the keys of the traces whose spans still wait, and hold it
 */
record Search(
        List<Generation> generations,
        Map<TopicPartition, Long> journalEnds,
        JournalAudit audit,
        ErasureIndex index,
        Filter dryRun,
        List<String> openTraces,
        Erasure.Findings findings) {
    /** Reads the journal twice. */
    static Search of(Cluster cluster, Target target, String stage, boolean withInputs) {
        return since(Map.of(), cluster, target, stage, withInputs);
    }

    /** For a journal that is known to be clean up to some offsets. Its audit covers only what follows them. */
    static Search since(
            Map<TopicPartition, Long> starts, Cluster cluster, Target target, String stage, boolean withInputs) {
        Control control = cluster.control();
        Generation active = control.activeGeneration();
        List<Generation> others = Lists.without(control.generations(), active::equals);
        JournalAudit audit = JournalAudit.begin(cluster, active, others);
        StoredHistory history = new StoredHistory(cluster, active, stage, audit.namespaces(), starts);
        history.shareNextReading(audit);
        ErasureIndex index = new ErasureIndex(target, history, active.rules());
        Filter dryRun = Filter.dryRun(index, history);
        Removed removed = dryRun.removed();
        List<Integer> toDrop = others.stream()
                .filter(other -> !removed.isEmpty()
                        || holds(new StoredHistory(cluster, other, stage, audit.namespaces(), Map.of()), other, target))
                .map(Generation::number)
                .toList();
        List<String> traces = StoredSpans.openTraces(cluster, target);
        boolean inputs = !removed.isEmpty()
                || !traces.isEmpty()
                || (withInputs && (InputEvents.hold(cluster, target) || StoredSpans.hold(cluster, target)));
        return new Search(
                control.generations(),
                history.journalEnds(),
                audit,
                index,
                dryRun,
                traces,
                new Erasure.Findings(removed, toDrop, inputs, traces.size()));
    }

    private static boolean holds(History history, Generation generation, Target target) {
        return !Filter.dryRun(new ErasureIndex(target, history, generation.rules()), history)
                .removed()
                .isEmpty();
    }

    /** Throws unless the active journal is whole, and holds all that the generations to be dropped have learned. */
    void requireSafeToClear() {
        audit.requireRedundant(findings.generations());
    }

    /** The present and former ids of the items that lose something. */
    NavigableSet<String> affectedIds() {
        NavigableSet<String> ids = new TreeSet<>(index.touchedIds());
        ids.addAll(dryRun.affectedPrefixes());
        return ids;
    }
}
