package dev.halom.dreams.engine;

import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Published;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.Totals;
import dev.halom.formats.json.Stored;
import dev.halom.memory.lesson.Rank;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The latest records of one task type, within a limit in bytes. Past it the lowest-ranked items give way. */
final class BestRecords {
    @SuppressWarnings("ArrayRecordComponent") // It is compared only by its rank and key.
    private record Held(long rank, String key, byte[] value) {}

    private static final int ENTRY_BYTES = 200;

    private final Rules rules;
    private final long maxBytes;
    private final Map<String, Held> byKey = new HashMap<>();
    private final NavigableSet<Held> bestFirst =
            new TreeSet<>(Comparator.comparingLong(Held::rank).thenComparing(Held::key));
    private long bytes;

    BestRecords(Rules rules, long maxBytes) {
        this.rules = rules;
        this.maxBytes = maxBytes;
    }

    /** @param value null if the key was deleted */
    void put(String key, byte @Nullable [] value) {
        drop(byKey.get(key));
        if (value != null) {
            Held held = new Held(rank(Stored.decode(value, Published.class)), key, value);
            byKey.put(key, held);
            bestFirst.add(held);
            bytes += ENTRY_BYTES + value.length;
        }
        while (bytes > maxBytes) {
            drop(bestFirst.last());
        }
    }

    /** Lower stays longer. A dream needs the totals, and what operators took back, more than any one item. */
    private long rank(Published record) {
        if (record instanceof Item item) {
            return Rank.key(item, Rank.Order.SCORE, rules);
        }
        if (record instanceof DreamOutput output) {
            return output.step() == DreamOutput.Step.REVERT ? Long.MIN_VALUE + 1 : Long.MAX_VALUE;
        }
        return record instanceof Totals ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    private void drop(@Nullable Held held) {
        if (held != null) {
            byKey.remove(held.key());
            bestFirst.remove(held);
            bytes -= ENTRY_BYTES + held.value().length;
        }
    }

    List<Published> all() {
        return bestFirst.stream()
                .map(held -> Stored.decode(held.value(), Published.class))
                .toList();
    }
}
