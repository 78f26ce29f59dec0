package dev.halom.memory.learn;

import dev.halom.formats.item.Rules;
import dev.halom.formats.item.RunState;
import dev.halom.formats.item.Totals;
import dev.halom.formats.json.Stored;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** Deletes forgotten runs, a few for each record. The learner already ignores them, so this only frees space. */
final class RunSweeper {
    private static final int VISITS_PER_RECORD = 3;
    private static final int MAX_CURSORS = 10_000;

    private final Map<String, String> cursors = new HashMap<>();
    private final Map<String, Integer> recordsSinceSweep = new HashMap<>();

    void noteRecord(String scopeKey) {
        recordsSinceSweep.merge(scopeKey, 1, Integer::sum);
    }

    boolean isFull() {
        return recordsSinceSweep.size() >= MAX_CURSORS;
    }

    /** The state must have been flushed. */
    void sweep(CachedState state, ByteStore store, Rules rules) {
        recordsSinceSweep.forEach((scopeKey, records) -> {
            Totals totals = state.get(Key.totals(scopeKey));
            if (totals != null && totals.clock() - totals.firstReceived() > rules.runMemoryDays() * Rules.DAY_MILLIS) {
                sweep(store, scopeKey, records * VISITS_PER_RECORD, run -> run.isForgotten(totals.clock(), rules))
                        .forEach(state::forget);
            }
        });
        recordsSinceSweep.clear();
        if (cursors.size() > MAX_CURSORS) {
            cursors.clear();
        }
    }

    private List<String> sweep(ByteStore store, String scopeKey, int visits, Predicate<RunState> forgotten) {
        String prefix = Key.runPrefix(scopeKey);
        List<String> expired = new ArrayList<>();
        AtomicInteger left = new AtomicInteger(visits);
        store.scan(prefix, Objects.requireNonNullElse(cursors.remove(scopeKey), prefix), (name, bytes) -> {
            if (left.getAndDecrement() == 0) {
                cursors.put(scopeKey, name);
                return false;
            }
            if (forgotten.test(Stored.decode(bytes, RunState.class))) {
                expired.add(name);
            }
            return true;
        });
        return expired;
    }
}
