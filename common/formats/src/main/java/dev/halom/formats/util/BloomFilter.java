package dev.halom.formats.util;

import java.util.Arrays;

/**
 * A set of well-mixed hashes in a fixed space. It never misses one that was added, and mistakes others the more often the
 * fuller it is. All of a hash's bits are in one word, so that it costs one read of memory.
 */
public final class BloomFilter {
    private static final int BITS_A_HASH = 4;
    private static final int HASHES_A_WORD = 8;

    private final long[] words;

    public BloomFilter(long bytes) {
        words = new long[Math.toIntExact(Math.max(1, bytes / Long.BYTES))];
    }

    /** Whether it is new. */
    public boolean add(long hash) {
        boolean isNew = !mayHave(hash);
        words[word(hash)] |= bits(hash);
        return isNew;
    }

    public boolean mayHave(long hash) {
        return (~words[word(hash)] & bits(hash)) == 0;
    }

    /** With this many, a few in a hundred others are mistaken. */
    public long capacity() {
        return (long) HASHES_A_WORD * words.length;
    }

    public void clear() {
        Arrays.fill(words, 0);
    }

    private int word(long hash) {
        return (int) (((hash >>> 32) * words.length) >>> 32);
    }

    private static long bits(long hash) {
        long bits = 0;
        for (int i = 0; i < BITS_A_HASH; i++) {
            bits |= 1L << ((hash >>> (8 + 6 * i)) & 63);
        }
        return bits;
    }
}
