package dev.halom.memory.learn;

import dev.halom.formats.event.Cause;
import dev.halom.formats.id.Hashes;
import dev.halom.formats.item.Counts;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.RunState;
import dev.halom.formats.item.Statement;
import dev.halom.formats.journal.Imported;
import java.util.List;

/** Takes in an entry of another system's memory, as a fractional count of runs. */
final class Importing {
    private Importing() {}

    /** An entry is remembered as a run would be, so that importing a file twice counts it once. */
    static String runId(Imported imported) {
        return "\0"
                + Hashes.hex(
                        32,
                        imported.id(),
                        imported.content(),
                        Long.toString(imported.createdAt()),
                        Double.toString(imported.weight()),
                        String.join("\n", imported.evidence()));
    }

    static void adopt(Draft draft, Imported imported, long receivedAt) {
        Key<RunState> key = Key.run(draft.scopeKey(), runId(imported));
        RunState seen = draft.get(key);
        long clock = draft.totals().clock();
        if (seen != null && !seen.isForgotten(clock, draft.rules())) {
            return;
        }
        long at = imported.createdAt() > 0 && imported.createdAt() <= receivedAt ? imported.createdAt() : receivedAt;
        draft.put(
                key,
                new RunState(
                        clock,
                        at,
                        RunState.Verdict.NONE,
                        null,
                        false,
                        null,
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of(),
                        0,
                        List.of(),
                        ""));
        Statement statement = new Statement(
                imported.content(), "", imported.cause().signature(), Cause.Tone.SPECIFIC, false, true, List.of());
        Item item = draft.itemOrBorn(imported.id(), imported.kind(), statement, at);
        Counts counts = item.counts()
                .plusRuns(0, imported.weight())
                .plusScore(imported.weight(), at, draft.rules())
                .seenAt(at);
        for (String evidence : imported.evidence()) {
            counts = counts.citing(evidence, at);
        }
        draft.put(item.withCounts(counts));
        Rivalry.join(draft, item.id());
        Lineage.inherit(draft, item.id(), imported.formerIds());
    }
}
