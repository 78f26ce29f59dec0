package dev.halom.operations.replay;

import dev.halom.formats.generation.Generation;
import dev.halom.formats.item.Rules;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.memory.learn.FilteredStore;
import dev.halom.memory.learn.Folding;
import dev.halom.platform.kafka.Offsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.common.TopicPartition;

/** Runs a {@link Folding} over a generation's journal, and tells a copy which records its summary stands for. */
final class JournalFold {
    private final Map<String, Long> leftByScope = new HashMap<>();

    /**
     * @param cleaned gives a batch's records as the new generation would get them
     * @param summary takes the records that replace what was received before the time
     */
    Folding.Result run(
            Cluster cluster,
            Generation from,
            Rules rules,
            long before,
            Function<byte[], List<JournalRecord>> cleaned,
            Consumer<JournalRecord> summary) {
        long heap = Runtime.getRuntime().maxMemory();
        Map<TopicPartition, Long> settled =
                Offsets.stableEnds(cluster.admin(), cluster.partitions(List.of(from.journal())));
        BelievableTimes times = new BelievableTimes(System::currentTimeMillis, System.currentTimeMillis());
        try (ScratchStore scratch = new ScratchStore(cluster.settings())) {
            Folding folding = new Folding(rules, before, new FilteredStore(scratch, heap / 32), heap / 4);
            cluster.scan("Folding old history", Map.of(), settled, stored -> {
                cleaned.apply(stored.value()).forEach(record -> folding.add(times.correct(record)));
                leftByScope.put(stored.key(), folding.foldedRecords(stored.key()));
            });
            return folding.summarise(summary);
        }
    }

    /** How many of a task type's next records have been folded. Ask once for each batch, in order. */
    int foldedAmongNext(String scopeKey, long records) {
        int folded = (int) Math.min(records, leftByScope.getOrDefault(scopeKey, 0L));
        leftByScope.computeIfPresent(scopeKey, (same, left) -> left - folded);
        return folded;
    }
}
