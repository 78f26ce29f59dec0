package dev.halom.operations.erasure;

import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.util.HalomException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The little of a history that cannot be judged until all of it has been read: what dreams and operators wrote, and where
 * among that their items first occur. Holding it saves reading the journal once more.
 */
final class Outline {
    private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 3;
    private static final int STEP_BYTES = 100;

    /** A record's bytes, or the id of an item. */
    private final List<Object> steps = new ArrayList<>();

    private final Set<String> occurred = new HashSet<>();
    private long bytes;

    void written(JournalRecord record) {
        byte[] encoded = JournalCodec.encode(record);
        bytes += STEP_BYTES + encoded.length;
        if (bytes > MAX_BYTES) {
            throw new HalomException(
                    "the journal's dreams and curation do not fit in memory. Give the command more with"
                            + " HALOM_JAVA_OPTS=-Xmx4g, or first run halom replay --fold-before");
        }
        steps.add(encoded);
    }

    void occurs(String itemId) {
        if (occurred.add(itemId)) {
            steps.add(itemId);
        }
    }

    void replay(Consumer<JournalRecord> written, Consumer<String> occurs) {
        for (Object step : steps) {
            if (step instanceof byte[] record) {
                written.accept(JournalCodec.decode(record));
            } else {
                occurs.accept((String) step);
            }
        }
    }
}
