package dev.halom.memory.learn;

import dev.halom.formats.id.FormerId;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Kind;
import dev.halom.formats.item.Counts;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.Disputes;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.Edits;
import dev.halom.formats.item.Findings;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.KnownLookUp;
import dev.halom.formats.item.Statement;
import dev.halom.formats.item.Terms;
import dev.halom.formats.item.Totals;
import dev.halom.formats.journal.Authored;
import dev.halom.formats.journal.Curated;
import dev.halom.formats.util.Lists;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Applies an operator's word to an item and to the others that are served as one line with it. */
final class Curating {
    static final String STALE = "someone else has edited the item since it was read; read it again";
    static final String NOTHING_TO_UNDO = "the item has no edit that can be undone";
    private static final int MIN_CURATED_ITEMS = 10_000;

    private Curating() {}

    static void curate(Draft draft, Curated asked, long at) {
        List<Item> meant = Lists.without(
                Lineage.meant(draft, asked.itemId(), asked.generation()),
                item -> asked.terms().thisToolOnly() && !isOfSameTool(item.id(), asked.itemId()));
        if (meant.isEmpty()) {
            draft.refuse(Learner.NO_SUCH_ITEM);
            return;
        }
        Curation present = meant.get(0).curation();
        Curated curated = checked(draft, asked, present);
        if (curated == null || (!present.isCurated() && !hasRoom(draft))) {
            return;
        }
        // Where new rules split an item, a pin or an edit follows its earliest occurrence, and the rest reach every
        // heir.
        boolean earliestOnly = switch (curated.action()) {
            case PIN, EDIT, UNDO -> true;
            case ADD, UNPIN, DEPRECATE, RESTORE, MUTE -> false;
        };
        Set<String> reached = new HashSet<>();
        for (Item item : earliestOnly ? meant.subList(0, 1) : meant) {
            if (reached.add(ItemIds.family(item.id()))) {
                apply(draft, item, curated, at);
            }
        }
        if (!curated.terms().thisToolOnly()
                && reached.add(ItemIds.family(curated.itemId()))
                && draft.item(curated.itemId()) == null) {
            // Kept under the former id too, for the heirs that come later in the journal.
            change(draft, curated.itemId(), curation -> curation.after(curated, at, true));
        }
    }

    /** Null if it is refused. An undo comes back naming its edit, and reaching no further than that did. */
    private static @Nullable Curated checked(Draft draft, Curated curated, Curation present) {
        Terms terms = curated.terms();
        if (curated.action() != Curation.Action.UNDO) {
            return present.isStale(curated) ? refused(draft, STALE) : curated;
        }
        Edits.Step step = present.edits().latest();
        if (step == null || (terms.revision() != 0 && terms.revision() != step.at())) {
            return refused(draft, step == null ? NOTHING_TO_UNDO : STALE);
        }
        return curated.withTerms(
                new Terms(terms.ticket(), terms.thisToolOnly() || step.thisToolOnly(), false, false, false, step.at()));
    }

    private static @Nullable Curated refused(Draft draft, String reason) {
        draft.refuse(reason);
        return null;
    }

    private static void apply(Draft draft, Item item, Curated curated, long at) {
        boolean liftsAll = item.aliases().stream().allMatch(alias -> alias.lastGeneration() < curated.generation());
        UnaryOperator<Curation> word = curation -> curation.after(curated, at, liftsAll);
        boolean alone = curated.terms().thisToolOnly();
        if (!alone) {
            leaveForNewTools(draft, item.id(), word);
        }
        UnaryOperator<Item> change = each -> {
            Item changed = each.withCuration(word.apply(each.curation()));
            return switch (curated.action()) {
                case UNPIN, MUTE -> changed;
                case RESTORE -> settled(draft, changed.withCounts(each.counts().usedAt(at)));
                case ADD, PIN, DEPRECATE, EDIT, UNDO -> settled(draft, changed);
            };
        };
        if (alone) {
            draft.put(change.apply(item));
        } else {
            draft.changeFamily(item.id(), change);
        }
    }

    private static boolean isOfSameTool(String id, String other) {
        return other.endsWith(id.substring(ItemIds.family(id).length()));
    }

    static void author(Draft draft, Authored authored, long at) {
        Item known = draft.item(authored.id());
        boolean isCurated = draft.get(Key.curation(authored.id())) != null
                || (known != null && known.curation().isCurated());
        if (!isCurated && !hasRoom(draft)) {
            return;
        }
        Statement statement = Statement.ofWords(authored.content(), authored.tool());
        Item item = draft.itemOrBorn(authored.id(), Kind.PATTERN, statement, at);
        // A lesson that is added again is served as it is written now, whatever was made of it in between.
        boolean asWritten = authored.terms().resets();
        item = asWritten ? item.withStatement(statement) : item;
        boolean hidesWording = asWritten && item.overlay(DreamOperation.Type.REWORD) != null;
        boolean hidesFix = asWritten && authored.fix().isEmpty() && item.overlay(DreamOperation.Type.FIX) != null;
        Counts counts = item.counts().usedAt(at);
        draft.put(item.withCounts(counts.score().sum() == 0 ? counts.plusScore(1, at, draft.rules()) : counts));
        Lineage.inherit(draft, item.id(), authored.formerIds());
        Curated added = new Curated(
                authored.namespace(),
                item.id(),
                Curation.Action.ADD,
                hidesWording ? authored.content() : "",
                authored.fix(),
                authored.by(),
                authored.reason(),
                0,
                new Terms(authored.terms().ticket(), false, hidesFix, false, asWritten, 0));
        change(draft, item.id(), curation -> curation.after(added, at, true));
        draft.changeFamily(item.id(), each -> settled(draft, each));
    }

    /** An operator has decided, so the disputes so far no longer count. */
    private static Item settled(Draft draft, Item item) {
        if (item.findings().disputes().runs() == 0) {
            return item;
        }
        for (Findings.LookUpUse use : item.findings().lookUps()) {
            KnownLookUp lookUp = draft.get(Key.lookUp(use.id()));
            if (lookUp != null) {
                draft.put(Key.lookUp(use.id()), lookUp.withDisputes(Disputes.NONE));
            }
        }
        return item.withFindings(item.findings().withDisputes(Disputes.NONE));
    }

    /** No cap pushes a curated item out, so past the limit it is the new word that is refused. */
    private static boolean hasRoom(Draft draft) {
        Totals totals = draft.totals();
        int limit = Math.max(MIN_CURATED_ITEMS, draft.rules().maxRecurringItems());
        boolean hasRoom = totals.items() - totals.oneRunItems() - totals.recurringItems() < limit;
        if (!hasRoom) {
            draft.refuse("the task type already has " + limit + " curated items, which is its limit");
        }
        return hasRoom;
    }

    static void inheritDeprecation(Draft draft, FormerId former, String heirId) {
        Curation word = draft.get(Key.curation(former.id()));
        Curation.Note note = word == null || !word.deprecated() ? null : word.latest(Curation.Action.DEPRECATE);
        if (note != null && !ItemIds.family(former.id()).equals(ItemIds.family(heirId))) {
            Curated again = new Curated(
                    draft.totals().scope().namespace(),
                    former.id(),
                    note.action(),
                    "",
                    "",
                    note.by(),
                    note.reason(),
                    former.lastGeneration());
            change(
                    draft,
                    heirId,
                    curation -> curation.deprecatedAs().contains(ItemIds.family(former.id()))
                            ? curation
                            : curation.after(again, note.at(), false));
        }
    }

    /** Changes a cause in every tool. Each item keeps what was said of it alone, unless the change overrides that. */
    static void change(Draft draft, String itemId, UnaryOperator<Curation> change) {
        leaveForNewTools(draft, itemId, change);
        draft.changeFamily(itemId, item -> item.withCuration(change.apply(item.curation())));
    }

    private static void leaveForNewTools(Draft draft, String itemId, UnaryOperator<Curation> change) {
        Key<Curation> key = Key.curation(itemId);
        draft.put(key, change.apply(Objects.requireNonNullElse(draft.get(key), Curation.NONE)));
    }
}
