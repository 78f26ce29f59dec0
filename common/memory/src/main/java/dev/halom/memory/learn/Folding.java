package dev.halom.memory.learn;

import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.RunState;
import dev.halom.formats.item.Totals;
import dev.halom.formats.journal.Change;
import dev.halom.formats.journal.Dreamed;
import dev.halom.formats.journal.Folded;
import dev.halom.formats.journal.Imported;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.Observed;
import dev.halom.formats.journal.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the start of each task type's history with the state that the learner had at its end. The rest of the
 * history is learned too, since it decides which old items and runs are still needed.
 */
public final class Folding {
    /** @param droppedItems those that had too few runs to be kept */
    public record Result(long records, long items, long droppedItems) {}

    /** A task type with old history, and what that left if it has ended. */
    private static final class Past {
        long records;

        @Nullable
        Totals ended;
    }

    private final Rules rules;
    private final long before;
    private final ByteStore store;
    private final Snapshot snapshot;
    private final BufferedLearner learner;

    /** In order of appearance, which decides who gets a namespace's last task types. */
    private final Map<String, Past> byScope = new LinkedHashMap<>();

    /** @param scratch an empty store, which gets about as large as a learner's */
    public Folding(Rules rules, long before, ByteStore scratch, long heapBytes) {
        this.rules = rules;
        this.before = before;
        this.store = scratch;
        this.snapshot = new Snapshot(scratch);
        this.learner = BufferedLearner.ofAnyTaskTypes(rules, heapBytes, scratch);
    }

    /** Give it the whole journal, each task type's records in order. */
    public void add(JournalRecord record) {
        String scopeKey = record.change().scopeKey();
        Past past = byScope.computeIfAbsent(scopeKey, first -> new Past());
        if (past.ended == null && record.receivedAt() < before) {
            past.records++;
            snapshot.note(record.change());
        } else {
            end(scopeKey, past);
            if (past.records == 0) {
                return;
            }
            keepOpenRuns(record, Objects.requireNonNull(past.ended));
        }
        learner.learn(scopeKey, record);
    }

    private void end(String scopeKey, Past past) {
        if (past.ended == null) {
            Totals totals = learner.get(Key.totals(scopeKey));
            past.ended = Objects.requireNonNullElseGet(totals, () -> Totals.empty(new Scope("", "")));
            if (totals != null) {
                learner.flush();
                snapshot.take(scopeKey);
            }
        }
    }

    private void keepOpenRuns(JournalRecord record, Totals ended) {
        String scopeKey = record.change().scopeKey();
        for (String runId : runsReadBy(record.change())) {
            RunState run = learner.get(Key.run(scopeKey, runId));
            if (run != null && run.seenAt() <= ended.clock() && !run.isForgotten(record.receivedAt(), rules)) {
                snapshot.keepRun(scopeKey, runId, run);
            }
        }
    }

    private static List<String> runsReadBy(Change change) {
        if (change instanceof Observed observed) {
            return List.of(observed.run().id());
        }
        if (change instanceof Dreamed dreamed) {
            return dreamed.operations().stream()
                    .filter(operation -> operation.grounds() == null)
                    .flatMap(operation -> operation.citedRuns().stream())
                    .toList();
        }
        return change instanceof Imported imported ? List.of(Importing.runId(imported)) : List.of();
    }

    /** How many of a task type's first records the summary replaces. */
    public long foldedRecords(String scopeKey) {
        Past past = byScope.get(scopeKey);
        return past == null ? 0 : past.records;
    }

    /** Gives the records that take the old history's place. Call it once, after the last {@link #add}. */
    public Result summarise(Consumer<JournalRecord> sink) {
        byScope.forEach(this::end);
        learner.flush();
        long records = 0;
        long items = 0;
        long dropped = 0;
        for (Past past : byScope.values()) {
            Totals totals = Objects.requireNonNull(past.ended);
            records += past.records;
            if (totals.clock() > 0) {
                Set<String> staying = StayingItems.of(totals.scope().key(), snapshot, store);
                snapshot.summarise(
                        totals,
                        staying,
                        summary -> sink.accept(
                                new JournalRecord(Source.NONE, totals.clock(), new Folded(totals.scope(), summary))));
                items += staying.size();
                dropped += totals.items() - staying.size();
            }
        }
        return new Result(records, items, dropped);
    }
}
