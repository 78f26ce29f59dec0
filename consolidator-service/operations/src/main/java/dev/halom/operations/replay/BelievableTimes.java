package dev.halom.operations.replay;

import dev.halom.formats.generation.ReceivedTime;
import dev.halom.formats.journal.JournalRecord;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * Corrects the times of journal records that were stamped by a clock that ran ahead. Such a record gets the latest
 * believable time of its task type, so that it does not move that task type's clock. Give it the records in order.
 */
public final class BelievableTimes {

    private final LongSupplier clock;
    private final long fallback;
    private final Map<String, Long> latestByScope = new HashMap<>();
    private long corrected;

    /** @param fallback the time for a task type that has had no believable one */
    public BelievableTimes(LongSupplier clock, long fallback) {
        this.clock = clock;
        this.fallback = fallback;
    }

    public JournalRecord correct(JournalRecord record) {
        String scopeKey = record.change().scopeKey();
        if (believes(scopeKey, record.receivedAt())) {
            return record;
        }
        corrected++;
        return new JournalRecord(record.source(), latestByScope.getOrDefault(scopeKey, fallback), record.change());
    }

    /** Whether a time needs no correction. One that needs none is noted. */
    boolean believes(String scopeKey, long receivedAt) {
        if (ReceivedTime.isAhead(receivedAt, clock.getAsLong())) {
            return false;
        }
        latestByScope.merge(scopeKey, receivedAt, Math::max);
        return true;
    }

    long corrected() {
        return corrected;
    }
}
