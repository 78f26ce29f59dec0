package dev.halom.operations.backup;

import dev.halom.formats.generation.Generation;
import dev.halom.formats.id.Hashes;
import dev.halom.formats.journal.Change;
import dev.halom.formats.journal.Curated;
import dev.halom.formats.journal.Dreamed;
import dev.halom.formats.journal.Folded;
import dev.halom.formats.journal.Imported;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.Observed;
import dev.halom.formats.json.Json;
import dev.halom.operations.replay.Cluster;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** The records that a journal already has, at eight bytes each, so that an import can be repeated or resumed. */
final class SeenRecords {
    static final String STAGE = "Reading what is there";

    private final long[] fingerprints;
    private final BitSet claimed = new BitSet();

    /** By task type: when its summary ends, and when its other records begin. */
    private final Map<String, Long> foldedUntil = new HashMap<>();

    private final Map<String, Long> ownSince = new HashMap<>();

    SeenRecords(Cluster cluster, Generation generation) {
        LongStream.Builder all = LongStream.builder();
        cluster.scanJournal(STAGE, generation, record -> {
            all.add(fingerprint(record));
            if (record.change() instanceof Folded) {
                foldedUntil.merge(record.change().scopeKey(), record.receivedAt(), Math::max);
            } else {
                ownSince.merge(record.change().scopeKey(), record.receivedAt(), Math::min);
            }
        });
        fingerprints = all.build().sorted().toArray();
    }

    /** Whether the journal has an equal record that no earlier call has matched. */
    boolean claim(JournalRecord record) {
        long fingerprint = fingerprint(record);
        int first = Arrays.binarySearch(fingerprints, fingerprint);
        if (first < 0) {
            return false;
        }
        while (first > 0 && fingerprints[first - 1] == fingerprint) {
            first--;
        }
        int free = claimed.nextClearBit(first);
        if (free == fingerprints.length || fingerprints[free] != fingerprint) {
            return false;
        }
        claimed.set(free);
        return true;
    }

    /** Whether one side has folded the record's time and the other has its own account of it. Both would count. */
    boolean overlapsFold(JournalRecord record) {
        String scopeKey = record.change().scopeKey();
        Long folded = foldedUntil.get(scopeKey);
        long at = record.receivedAt();
        if (!(record.change() instanceof Folded)) {
            return folded != null && at > 0 && at <= folded;
        }
        // The same summary is one whose import was cut short.
        return folded != null ? folded != at : ownSince.getOrDefault(scopeKey, Long.MAX_VALUE) <= at;
    }

    /** Leaves out ids and, where the time of arrival will do, text: a replay may have changed both. */
    private static long fingerprint(JournalRecord record) {
        Change change = record.change();
        if (change instanceof Imported entry) {
            return Hashes.toLong(
                    change.scopeKey(),
                    Json.text(List.of(
                            entry.kind(), entry.content(), entry.evidence(), entry.createdAt(), entry.weight())));
        }
        String what = "authored";
        if (change instanceof Observed observed) {
            what = "observed " + observed.run().id();
        } else if (change instanceof Curated curated) {
            what = "curated " + curated.action();
        } else if (change instanceof Dreamed dreamed) {
            what = "dreamed " + dreamed.dreamId() + ' ' + dreamed.step();
        } else if (change instanceof Folded folded) {
            what = "folded " + folded.summary().getClass().getSimpleName();
        }
        return Hashes.toLong(change.scopeKey(), Long.toString(record.receivedAt()), what);
    }
}
