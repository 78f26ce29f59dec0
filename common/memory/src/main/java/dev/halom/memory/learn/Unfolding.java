package dev.halom.memory.learn;

import dev.halom.formats.id.FormerId;
import dev.halom.formats.id.Kind;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.Day;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.KnownLookUp;
import dev.halom.formats.item.PastGoal;
import dev.halom.formats.item.Published;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.RunState;
import dev.halom.formats.item.ToolUse;
import dev.halom.formats.item.Totals;
import dev.halom.formats.journal.Summary;
import dev.halom.formats.util.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Restores a summary. In an empty task type that gives the state that was folded. Elsewhere, as after an import or where
 * new rules join two items, it adds to what is there.
 */
final class Unfolding {
    private Unfolding() {}

    static void restore(Draft draft, Summary summary, long at) {
        if (summary instanceof Summary.OfItem of) {
            restore(draft, of, at);
        } else if (summary instanceof Summary.OfTaskType of) {
            restore(draft, of.record());
        } else if (summary instanceof Summary.OfCuration of) {
            putIfAbsent(draft, Key.curation(of.itemId()), of.curation());
        } else if (summary instanceof Summary.OfRivals of) {
            putIfAbsent(draft, Key.rivalsByHash(draft.scopeKey(), of.groupHash()), new Rivalry.Members(of.ids()));
        } else if (summary instanceof Summary.OfOpenRun of) {
            List<RunState.Entry> entries = of.state().entries().stream()
                    .map(entry -> present(draft, entry))
                    .toList();
            putIfAbsent(
                    draft, Key.run(draft.scopeKey(), of.run().id()), of.state().withEntries(entries));
        }
    }

    private static void restore(Draft draft, Summary.OfItem of, long at) {
        Item old = of.item();
        Item known = draft.item(old.id());
        Totals totals = draft.totals();
        if (known != null) {
            draft.put(ItemMerger.merged(known, old, draft.rules(), totals.clock()));
        } else {
            // Once anything later has been learned, its items have taken the old serials.
            boolean keepsSerial = totals.clock() == at && old.serial() <= totals.itemsBorn();
            draft.put(keepsSerial ? old : old.withSerial(totals.itemsBorn() + 1));
            draft.put(draft.totals().withItemsBorn(totals.itemsBorn() + (keepsSerial ? 0 : 1)));
            if (old.origin() == Kind.FAILURE && !old.statement().tool().isEmpty()) {
                Census.admit(draft, Key.toolsOfCause(old.id()), Integer.MAX_VALUE);
            }
        }
        old.aliases().forEach(former -> Lineage.addHeir(draft, former, old.id()));
        for (FormerId former : of.formerIds()) {
            Curation word = draft.get(Key.curation(former.id()));
            if (word != null) {
                putIfAbsent(draft, Key.curation(old.id()), word);
            }
        }
        if (!of.formerIds().isEmpty()) {
            Lineage.inherit(draft, old.id(), of.formerIds());
            Rivalry.join(draft, old.id());
        }
    }

    private static void restore(Draft draft, Published record) {
        String scopeKey = draft.scopeKey();
        if (record instanceof Totals totals) {
            draft.put(draft.totals().plusEarlier(totals));
        } else if (record instanceof Day day) {
            Key<Day> key = Key.day(scopeKey, day.epochDay());
            Day known = draft.get(key);
            draft.put(
                    key,
                    known == null
                            ? day
                            : new Day(day.scope(), day.epochDay(), known.runs().plus(day.runs())));
        } else if (record instanceof DreamOutput dream) {
            putIfAbsent(draft, Key.dream(scopeKey, dream.dreamId()), dream);
        } else if (record instanceof ToolUse use) {
            List<String> failures =
                    use.failures().stream().map(id -> presentId(draft, id)).toList();
            ToolCounts.restore(draft, new ToolUse(use.scope(), use.tool(), use.lastUsed(), use.worked(), failures));
        } else if (record instanceof KnownLookUp lookUp) {
            LookUpCounts.restore(draft, lookUp);
        } else if (record instanceof PastGoal goal) {
            GoalSample.learn(draft, goal.text(), goal.epochDay() * Rules.DAY_MILLIS);
        }
    }

    private static RunState.Entry present(Draft draft, RunState.Entry entry) {
        Item heir = renamed(draft, entry.itemId());
        return heir == null ? entry : new RunState.Entry(heir.id(), heir.serial(), entry.at(), entry.verdict());
    }

    private static String presentId(Draft draft, String id) {
        Item heir = renamed(draft, id);
        return heir == null ? id : heir.id();
    }

    /** The item that new rules gave another id than this, if there is one. */
    private static @Nullable Item renamed(Draft draft, String id) {
        Item item = draft.item(id) == null ? Lineage.resolve(draft, id) : null;
        return item != null && Lists.find(item.aliases(), alias -> alias.id().equals(id)) != null ? item : null;
    }

    private static <T> void putIfAbsent(Draft draft, Key<T> key, T value) {
        if (draft.get(key) == null) {
            draft.put(key, value);
        }
    }
}
