package dev.halom.operations.replay;

import dev.halom.formats.generation.ReceivedTime;
import dev.halom.formats.item.Totals;
import dev.halom.formats.journal.JournalBatch;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/**
 * How much of each task type a journal holds. Commands compare it with what generations have learned before they
 * rebuild from that journal or drop anything, which also finds a loss that left no trace in Kafka's metadata.
 */
final class Inventory {

    private static final JournalBatch.Header NONE = new JournalBatch.Header(0, 0, 0, Long.MAX_VALUE, 0);

    private final Map<String, JournalBatch.Header> byScope = new HashMap<>();

    void add(String scopeKey, JournalBatch.Header batch) {
        byScope.merge(scopeKey, batch, JournalBatch.Header::plus);
    }

    /** How many of these task types cannot have been learned from this journal alone. */
    long unexplained(Collection<Totals> learned, long now) {
        return learned.stream()
                .filter(totals -> {
                    JournalBatch.Header count =
                            byScope.getOrDefault(totals.scope().key(), NONE);
                    // A replay corrects a time that lies ahead, so such a time proves nothing.
                    boolean beginsLater = count.firstReceived() > totals.firstReceived()
                            && !ReceivedTime.isAhead(count.firstReceived(), now);
                    return count.records() == 0
                            || count.runEvents() < totals.runs().runs()
                            || beginsLater;
                })
                .count();
    }

    /** How many task types have fewer records in a copy than here, beyond those that were removed on purpose. */
    long shortIn(Inventory copy, Map<String, Long> removedByScope) {
        return byScope.entrySet().stream()
                .filter(scope -> copy.byScope.getOrDefault(scope.getKey(), NONE).records()
                        < scope.getValue().records() - removedByScope.getOrDefault(scope.getKey(), 0L))
                .count();
    }
}
