package dev.halom.memory.learn;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Answers most look-ups of an absent key, such as a new run's, from a Bloom filter. The filter reads the store's keys a
 * few at a time, so that a large store delays no start, and it is not asked until it has them all.
 */
public final class FilteredStore implements ByteStore {
    private static final int KEYS_A_WORD = 8;
    private static final int BITS_A_KEY = 4;
    static final int KEYS_A_STEP = 1_024;
    private static final int LOOK_UPS_A_STEP = 128;

    private final ByteStore store;
    private final long[] words;

    /** Where the reading of keys goes on, or null once it is done. */
    private @Nullable String cursor = "";

    private long lookUps;
    private long keys;
    private long rebuildAt = Long.MAX_VALUE;

    public FilteredStore(ByteStore store, long filterBytes) {
        this.store = store;
        this.words = new long[Math.toIntExact(Math.max(1, filterBytes / Long.BYTES))];
    }

    @Override
    public byte @Nullable [] get(String key) {
        if (cursor != null && lookUps++ % LOOK_UPS_A_STEP == 0) {
            readKeys(cursor);
        }
        long hash = hash(key);
        return cursor == null && (~words[word(hash)] & bits(hash)) != 0 ? null : store.get(key);
    }

    @Override
    public void put(String key, byte @Nullable [] value) {
        store.put(key, value);
        if (value != null) {
            add(key);
        }
        // A filter cannot forget a deleted key, so one that has filled up starts again.
        if (keys > rebuildAt) {
            Arrays.fill(words, 0);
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
            rebuildAt = Math.max((long) KEYS_A_WORD * words.length, 2 * keys);
        }
    }

    private void add(String key) {
        long hash = hash(key);
        int word = word(hash);
        long before = words[word];
        words[word] |= bits(hash);
        keys += words[word] == before ? 0 : 1;
    }

    private static long hash(String key) {
        long mixed = key.hashCode() * 0x9E3779B97F4A7C15L;
        return (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
    }

    private int word(long hash) {
        return (int) (((hash >>> 32) * words.length) >>> 32);
    }

    /** All of a key's bits are in one word, so that it costs one read of memory. */
    private static long bits(long hash) {
        long bits = 0;
        for (int i = 0; i < BITS_A_KEY; i++) {
            bits |= 1L << ((hash >>> (8 + 6 * i)) & 63);
        }
        return bits;
    }
}
