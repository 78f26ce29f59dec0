package dev.halom.memory.learn;

import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Day;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.item.KnownLookUp;
import dev.halom.formats.item.Published;
import dev.halom.formats.item.RunState;
import dev.halom.formats.item.ToolUse;
import dev.halom.formats.json.Stored;
import dev.halom.formats.tagged.Tagged;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The learner's state as objects, written back once per flush however often a value changed. Bounded in bytes. */
final class CachedState implements State {
    /** @param value null for one that is absent or deleted */
    private record Held(@Nullable Object value, long bytes) {
        private static final int ENTRY_BYTES = 128;

        static Held absent(String name) {
            return new Held(null, ENTRY_BYTES + 2L * name.length());
        }

        Held with(@Nullable Object changed) {
            return new Held(changed, bytes + Tagged.growth(value, changed));
        }
    }

    /** Most runs arrive whole. Holding their states any longer would only keep the garbage collector busy. */
    private static final int MAX_DIRTY_RUNS = 128;

    private final ByteStore store;
    private final BufferedLearner.Publisher publisher;
    private final long maxBytes;

    /** Both begin with what has gone unused for longest. */
    private final Map<String, Held> dirty = new LinkedHashMap<>();

    private final Map<String, Held> clean = new LinkedHashMap<>(1_024, 0.75f, true);
    private final Set<String> dirtyRuns = new HashSet<>();
    private long dirtyBytes;
    private long cleanBytes;

    /** @param maxBytes changes that wait for a flush may take three quarters, and values that were read take the rest */
    CachedState(ByteStore store, BufferedLearner.Publisher publisher, long maxBytes) {
        this.store = store;
        this.publisher = publisher;
        this.maxBytes = maxBytes;
    }

    @Override
    public <T> @Nullable T get(Key<T> key) {
        Held held = dirty.get(key.name());
        if (held == null) {
            held = clean.get(key.name());
        }
        if (held == null) {
            byte[] bytes = store.get(key.name());
            held = Held.absent(key.name()).with(bytes == null ? null : Stored.decode(bytes, key.type()));
            remember(key.name(), held);
        }
        return key.type().cast(held.value());
    }

    @Override
    public <T> void scan(String prefix, Class<T> type, BiConsumer<String, T> visitor) {
        store.scan(prefix, prefix, (name, bytes) -> {
            if (!dirty.containsKey(name)) {
                visitor.accept(name, Stored.decode(bytes, type));
            }
            return true;
        });
        dirty.forEach((name, held) -> {
            if (held.value() != null && name.startsWith(prefix)) {
                visitor.accept(name, type.cast(held.value()));
            }
        });
    }

    void apply(Changes changes) {
        changes.writes().forEach(this::change);
        if (dirtyRuns.size() > MAX_DIRTY_RUNS) {
            write(List.copyOf(dirtyRuns));
        }
        if (dirtyBytes > maxBytes / 4 * 3) {
            // Hot items stay, and are written once at the flush.
            writeDownTo(maxBytes / 2);
        }
        trim();
    }

    private void change(String name, @Nullable Object value) {
        Held before = dirty.remove(name);
        dirtyBytes -= bytesOf(before);
        if (before == null) {
            before = clean.get(name);
            if (before != null && Objects.equals(before.value(), value)) {
                return;
            }
            cleanBytes -= bytesOf(clean.remove(name));
        }
        Held after = (before == null ? Held.absent(name) : before).with(value);
        dirty.put(name, after);
        if (value instanceof RunState) {
            dirtyRuns.add(name);
        }
        dirtyBytes += after.bytes();
    }

    long heldBytes() {
        return dirtyBytes + cleanBytes;
    }

    void flush() {
        writeDownTo(0);
    }

    private void writeDownTo(long bytesLeft) {
        List<String> leaving = new ArrayList<>();
        Iterator<Map.Entry<String, Held>> oldest = dirty.entrySet().iterator();
        for (long left = dirtyBytes; left > bytesLeft; ) {
            Map.Entry<String, Held> entry = oldest.next();
            leaving.add(entry.getKey());
            left -= entry.getValue().bytes();
        }
        write(leaving);
    }

    /** In key order, RocksDB's inserts touch memory that is still cached, and neighbours compress better. */
    private void write(List<String> names) {
        names.stream().sorted().forEach(this::write);
    }

    private void write(String name) {
        Held held = Objects.requireNonNull(dirty.remove(name));
        dirtyRuns.remove(name);
        dirtyBytes -= held.bytes();
        Object value = held.value();
        byte[] bytes = value == null ? null : Stored.encode(value);
        store.put(name, bytes);
        if (value instanceof Published || (value == null && isPublished(name))) {
            publisher.publish(name, bytes);
        }
        // A run's state may be large, and is seldom wanted again once its burst of events is over.
        if (!(value instanceof RunState)) {
            remember(name, held);
        }
    }

    void forget(String name) {
        store.put(name, null);
        cleanBytes -= bytesOf(clean.remove(name));
    }

    private static boolean isPublished(String name) {
        String scopeKey = name.substring(0, Scope.KEY_CHARS);
        return Stream.of(
                        ItemIds.prefix(scopeKey),
                        Day.prefix(scopeKey),
                        DreamOutput.prefix(scopeKey),
                        ToolUse.prefix(scopeKey),
                        KnownLookUp.prefix(scopeKey))
                .anyMatch(name::startsWith);
    }

    private void remember(String name, Held held) {
        cleanBytes += held.bytes() - bytesOf(clean.put(name, held));
        trim();
    }

    private void trim() {
        for (Iterator<Held> oldest = clean.values().iterator();
                heldBytes() > maxBytes && oldest.hasNext();
                oldest.remove()) {
            cleanBytes -= oldest.next().bytes();
        }
    }

    private static long bytesOf(@Nullable Held held) {
        return held == null ? 0 : held.bytes();
    }
}
