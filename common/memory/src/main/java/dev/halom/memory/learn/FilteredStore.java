package dev.halom.memory.learn;

import dev.halom.formats.util.BloomFilter;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Answers most look-ups of an absent key, such as a new run's, from a Bloom filter. The filter reads the store's keys a
 * few at a time, so that a large store delays no start, and it is not asked until it has them all.
 */
public final class FilteredStore implements ByteStore {
    static final int KEYS_A_STEP = 1_024;
    private static final int LOOK_UPS_A_STEP = 128;

    private final ByteStore store;
    private final BloomFilter filter;

    /** Where the reading of keys goes on, or null once it is done. */
    private @Nullable String cursor = "";

    private long lookUps;
    private long keys;
    private long rebuildAt = Long.MAX_VALUE;

    public FilteredStore(ByteStore store, long filterBytes) {
        this.store = store;
        this.filter = new BloomFilter(filterBytes);
    }

    @Override
    public byte @Nullable [] get(String key) {
        if (cursor != null && lookUps++ % LOOK_UPS_A_STEP == 0) {
            readKeys(cursor);
        }
        return cursor == null && !filter.mayHave(hash(key)) ? null : store.get(key);
    }

    @Override
    public void put(String key, byte @Nullable [] value) {
        store.put(key, value);
        if (value != null) {
            add(key);
        }
        // A filter cannot forget a deleted key, so one that has filled up starts again.
        if (keys > rebuildAt) {
            filter.clear();
            keys = 0;
            rebuildAt = Long.MAX_VALUE;
            cursor = "";
        }
    }

    @Override
    public void scan(String prefix, String from, BiPredicate<String, byte[]> visitor) {
        store.scan(prefix, from, visitor);
    }

    private void readKeys(String from) {
        AtomicInteger left = new AtomicInteger(KEYS_A_STEP);
        cursor = null;
        store.scan("", from, (key, value) -> {
            add(key);
            cursor = left.decrementAndGet() == 0 ? key : null;
            return cursor == null;
        });
        if (cursor == null) {
            rebuildAt = Math.max(filter.capacity(), 2 * keys);
        }
    }

    private void add(String key) {
        keys += filter.add(hash(key)) ? 1 : 0;
    }

    private static long hash(String key) {
        long mixed = key.hashCode() * 0x9E3779B97F4A7C15L;
        return (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
    }
}
