package dev.halom.memory.learn;

import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** The ordered store under the learner's state. */
public interface ByteStore {
    byte @Nullable [] get(String key);

    /** Null deletes. */
    void put(String key, byte @Nullable [] value);

    /** Visits the keys from {@code from} that start with a prefix, which may be empty, in order, while the visitor returns true. */
    void scan(String prefix, String from, BiPredicate<String, byte[]> visitor);
}
