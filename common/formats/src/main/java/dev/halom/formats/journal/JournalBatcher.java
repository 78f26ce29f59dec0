package dev.halom.formats.journal;

import dev.halom.formats.json.Stored;
import dev.halom.formats.tagged.Tagged;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers entries into {@link JournalBatch batches}, each task type's in order. Bounded in bytes, and not thread-safe. */
public final class JournalBatcher {
    /** Takes a finished batch, with the latest timestamp of its entries. */
    public interface Sink {
        void write(String scopeKey, long timestamp, byte[] batch);
    }

    /** A larger entry gets a batch of its own. */
    static final int MAX_BATCH_BYTES = 64 << 10;

    static final int MAX_HELD_BYTES = 1 << 20;

    private static final class Open {
        final List<byte[]> entries = new ArrayList<>();
        JournalBatch.Header header;
        long timestamp;
        int bytes;

        Open(JournalBatch.Header header) {
            this.header = header;
        }
    }

    private final int cleanedBy;
    private final Sink sink;
    private final Map<String, Open> byScope = new LinkedHashMap<>();
    private int heldBytes;

    /** @param cleanedBy see {@link JournalBatch.Header} */
    public JournalBatcher(int cleanedBy, Sink sink) {
        this.cleanedBy = cleanedBy;
        this.sink = sink;
    }

    public void add(JournalRecord record, long timestamp) {
        String scopeKey = record.change().scopeKey();
        // Protobuf messages that are joined end to end are one message, with their lists joined.
        byte[] entry = Tagged.encode(new JournalBatch(List.of(record), null), JournalBatch.class, 0);
        Open open = byScope.get(scopeKey);
        if (open != null && open.bytes + entry.length > MAX_BATCH_BYTES) {
            flush(scopeKey);
            open = null;
        }
        JournalBatch.Header header = JournalBatch.Header.of(record, cleanedBy);
        if (open == null) {
            open = new Open(header);
            byScope.put(scopeKey, open);
        } else {
            open.header = open.header.plus(header);
        }
        open.entries.add(entry);
        open.timestamp = Math.max(open.timestamp, timestamp);
        open.bytes += entry.length;
        heldBytes += entry.length;
        if (heldBytes > MAX_HELD_BYTES) {
            flush();
        }
    }

    public void flush() {
        List.copyOf(byScope.keySet()).forEach(this::flush);
    }

    public void flush(String scopeKey) {
        Open open = byScope.remove(scopeKey);
        if (open != null) {
            byte[] head = Stored.encode(new JournalBatch(List.of(), open.header));
            ByteBuffer batch = ByteBuffer.allocate(head.length + open.bytes).put(head);
            open.entries.forEach(batch::put);
            heldBytes -= open.bytes;
            sink.write(scopeKey, open.timestamp, batch.array());
        }
    }
}
