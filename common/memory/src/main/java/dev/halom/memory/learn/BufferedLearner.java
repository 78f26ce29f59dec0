package dev.halom.memory.learn;

import dev.halom.formats.item.Item;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.Totals;
import dev.halom.formats.journal.JournalRecord;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Feeds journal records to the learner, over one store. Not thread-safe. */
public final class BufferedLearner {
    /** Gets each record of the lessons topic that changed, at the latest in the next flush. A null value deletes. */
    public interface Publisher {
        void publish(String key, byte @Nullable [] value);
    }

    private static final long DEFAULT_HEAP_BYTES = 32 << 20;
    private static final int MAX_QUEUES = 16;

    private final Rules rules;
    private final int maxTaskTypes;
    private final ByteStore store;
    private final CachedState state;
    private final RunSweeper sweeper = new RunSweeper();
    private final Map<String, Map<Pool, EvictionQueue>> queues = new LinkedHashMap<>(MAX_QUEUES, 0.75f, true);

    /** For a memory in one piece. */
    public BufferedLearner(Rules rules, ByteStore store, Publisher publisher) {
        this(rules, 1, DEFAULT_HEAP_BYTES, store, publisher);
    }

    /**
     * @param partitions how many learners share the memory, and with it each namespace's limit on task types
     * @param heapBytes about how much state it may hold as objects. What is learned does not depend on it
     */
    public BufferedLearner(Rules rules, int partitions, long heapBytes, ByteStore store, Publisher publisher) {
        this(rules, heapBytes, store, publisher, (rules.maxTaskTypes() + partitions - 1) / partitions);
    }

    /** One that publishes nothing, and refuses no task type. */
    static BufferedLearner ofAnyTaskTypes(Rules rules, long heapBytes, ByteStore store) {
        return new BufferedLearner(rules, heapBytes, store, (key, value) -> {}, Integer.MAX_VALUE);
    }

    private BufferedLearner(Rules rules, long heapBytes, ByteStore store, Publisher publisher, int maxTaskTypes) {
        this.rules = rules;
        this.maxTaskTypes = maxTaskTypes;
        this.store = store;
        this.state = new CachedState(store, publisher, heapBytes);
    }

    /** Returns why some or all of the record had no effect; nearly always nothing. */
    public List<String> learn(String scopeKey, JournalRecord record) {
        Changes changes = Learner.decide(state, rules, maxTaskTypes, scopeKey, record, early -> apply(scopeKey, early));
        apply(scopeKey, changes);
        enforceCaps(scopeKey);
        sweeper.noteRecord(scopeKey);
        if (sweeper.isFull()) {
            flush();
        }
        return changes.refusals();
    }

    /** Writes what has changed to the store, and publishes it. */
    public void flush() {
        state.flush();
        sweeper.sweep(state, store, rules);
    }

    <T> @Nullable T get(Key<T> key) {
        return state.get(key);
    }

    long heldBytes() {
        return state.heldBytes();
    }

    private void enforceCaps(String scopeKey) {
        while (true) {
            Totals totals = state.get(Key.totals(scopeKey));
            Pool pool = totals == null ? null : Pool.overfull(totals, rules);
            if (totals == null || pool == null) {
                return;
            }
            if (queues.size() >= MAX_QUEUES && !queues.containsKey(scopeKey)) {
                queues.remove(queues.keySet().iterator().next());
            }
            EvictionQueue queue = queues.computeIfAbsent(scopeKey, key -> new EnumMap<>(Pool.class))
                    .computeIfAbsent(pool, key -> new EvictionQueue(pool, rules));
            apply(scopeKey, Learner.evict(state, rules, totals, queue.next(state, scopeKey)));
        }
    }

    private void apply(String scopeKey, Changes changes) {
        state.apply(changes);
        for (EvictionQueue queue : queues.getOrDefault(scopeKey, Map.of()).values()) {
            changes.writes().forEach((name, value) -> {
                if (value == null || value instanceof Item) {
                    queue.changed(name, (Item) value);
                }
            });
        }
    }
}
