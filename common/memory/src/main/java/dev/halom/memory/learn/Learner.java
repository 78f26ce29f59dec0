package dev.halom.memory.learn;

import dev.halom.formats.config.RuleSettings;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Kind;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.Totals;
import dev.halom.formats.journal.Authored;
import dev.halom.formats.journal.Change;
import dev.halom.formats.journal.Curated;
import dev.halom.formats.journal.Dreamed;
import dev.halom.formats.journal.Folded;
import dev.halom.formats.journal.Imported;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.Observed;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** State and a record in, changes out. No clock, randomness or Kafka, so the same journal gives the same memory. */
final class Learner {
    static final String NO_SUCH_ITEM = "no such item in this namespace";

    private Learner() {}

    /**
     * @param maxTaskTypes that one namespace may have in this state
     * @param early takes the first part of the changes of a record that touches many values, and must apply it at once
     */
    static Changes decide(
            State state,
            Rules rules,
            int maxTaskTypes,
            String scopeKey,
            JournalRecord record,
            Consumer<Changes> early) {
        Totals totals = state.get(Key.totals(scopeKey));
        Change change = record.change();
        boolean isNewTaskType = totals == null;
        if (totals == null) {
            Scope scope = scopeOf(change);
            if (scope == null) {
                return new Changes(Map.of(), List.of(NO_SUCH_ITEM));
            }
            totals = Totals.empty(scope);
        }
        if (!totals.scope().namespace().equals(change.namespace())) {
            return new Changes(Map.of(), List.of(NO_SUCH_ITEM));
        }
        long receivedAt = record.receivedAt();
        Draft draft = new Draft(state, rules, scopeKey, totals.at(receivedAt), early);
        if (isNewTaskType && !Census.admit(draft, Key.taskTypes(change.namespace()), maxTaskTypes)) {
            return new Changes(
                    Map.of(),
                    List.of("the namespace has reached its limit of task types; raise "
                            + RuleSettings.MAX_TASK_TYPES.name() + " with halom replay, which then counts this too"));
        }
        if (change instanceof Observed observed) {
            RunLearning.learn(draft, observed, receivedAt);
        } else if (change instanceof Curated curated && curated.action() == Curation.Action.MUTE) {
            Muting.mute(draft, curated, receivedAt);
        } else if (change instanceof Curated curated) {
            Curating.curate(draft, curated, receivedAt);
        } else if (change instanceof Authored authored) {
            Curating.author(draft, authored, receivedAt);
        } else if (change instanceof Imported imported) {
            Importing.adopt(draft, imported, receivedAt);
        } else if (change instanceof Folded folded) {
            Unfolding.restore(draft, folded.summary(), receivedAt);
        } else {
            DreamLearning.learn(draft, (Dreamed) change, receivedAt);
        }
        return draft.finish();
    }

    static Changes evict(State state, Rules rules, Totals totals, Item item) {
        Draft draft = new Draft(state, rules, ItemIds.scopeKey(item.id()), totals);
        Rivalry.leave(draft, item);
        if (item.origin() == Kind.FAILURE && !item.statement().tool().isEmpty()) {
            Census.leave(draft, Key.toolsOfCause(item.id()), 1);
        }
        draft.remove(item);
        return draft.finish();
    }

    /** Curation knows its scope only by the hash in an id. */
    private static @Nullable Scope scopeOf(Change change) {
        if (change instanceof Observed observed) {
            return observed.run().scope();
        }
        if (change instanceof Authored authored) {
            return authored.scope();
        }
        if (change instanceof Imported imported) {
            return imported.scope();
        }
        if (change instanceof Folded folded) {
            return folded.scope();
        }
        return change instanceof Dreamed dreamed ? dreamed.scope() : null;
    }
}
