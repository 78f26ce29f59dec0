package dev.halom.formats.journal;

import dev.halom.formats.item.Totals;
import dev.halom.formats.json.StoredFormat;
import dev.halom.formats.tagged.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Entries of one task type, in order, as one Kafka record of the journal. */
@StoredFormat(JournalBatch.VERSION)
public record JournalBatch(
        @Tag(1) List<JournalRecord> records,
        @Tag(2) @Nullable Header header) {
    static final int VERSION = 3;

    /**
     * What can be known of a batch without reading its entries.
     *
     * @param cleanedBy stands for the rules and patterns that redacted and signed every entry; 0 if they are unknown
     * @param runEvents how many events of runs it holds, with one for each folded run
     */
    public record Header(
            @Tag(1) int cleanedBy,
            @Tag(2) long records,
            @Tag(3) long runEvents,
            @Tag(4) long firstReceived,
            @Tag(5) long lastReceived) {
        public static Header of(JournalRecord record, int cleanedBy) {
            if (record.change() instanceof Folded folded
                    && folded.summary() instanceof Summary.OfTaskType of
                    && of.record() instanceof Totals totals) {
                return new Header(cleanedBy, 1, totals.runs().runs(), totals.firstReceived(), record.receivedAt());
            }
            return new Header(
                    cleanedBy,
                    1,
                    record.change() instanceof Observed ? 1 : 0,
                    record.receivedAt(),
                    record.receivedAt());
        }

        public Header plus(Header other) {
            return new Header(
                    cleanedBy == other.cleanedBy ? cleanedBy : 0,
                    records + other.records,
                    runEvents + other.runEvents,
                    Math.min(firstReceived, other.firstReceived),
                    Math.max(lastReceived, other.lastReceived));
        }
    }

    /** The same message, read without its entries. */
    record Outside(@Tag(2) Header header) {}
}
