package dev.halom.formats.item;

import dev.halom.formats.id.ItemIds;
import dev.halom.formats.json.StoredFormat;
import dev.halom.formats.tagged.Tag;
import dev.halom.formats.util.Lists;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The operators' word on an item, and its retirement by an experiment.
 *
 * @param deprecatedAs the families under whose ids it was deprecated. After a replay merges items, a pin of one must
 *     not lift the deprecation of another
 * @param upheld whether an operator restored it, which overrules evidence and dreams
 * @param retirement why an experiment retired it, or empty
 * @param history the latest few actions, oldest first
 */
@StoredFormat(2)
public record Curation(
        @Tag(1) boolean pinned,
        @Tag(2) List<String> deprecatedAs,
        @Tag(3) boolean upheld,
        @Tag(4) String content,
        @Tag(5) String fix,
        @Tag(6) String retirement,
        @Tag(7) List<Note> history,
        @Tag(8) Edits edits) {
    public enum Action {
        @Tag(1)
        ADD,
        @Tag(2)
        PIN,
        @Tag(3)
        UNPIN,
        @Tag(4)
        DEPRECATE,
        @Tag(5)
        RESTORE,
        @Tag(6)
        EDIT,
        @Tag(7)
        UNDO,
        @Tag(8)
        MUTE
    }

    /** What an operator asks for. */
    public interface Word {
        String itemId();

        Action action();

        String content();

        String fix();

        String by();

        String reason();

        Terms terms();
    }

    public record Note(
            @Tag(1) Action action,
            @Tag(2) String by,
            @Tag(3) long at,
            @Tag(4) String reason,
            @Tag(5) long ticket,
            @Tag(6) boolean thisToolOnly) {}

    public static final Curation NONE = new Curation(false, List.of(), false, "", "", "", List.of(), Edits.NONE);
    private static final int MAX_HISTORY = 20;
    private static final int MAX_DEPRECATIONS = 64;

    /** Stands among the deprecations of an item that one query replica withholds. It is never stored. */
    private static final String WITHHELD = "withheld";

    /** Format 1 has no edits. */
    public Curation {
        edits = Objects.requireNonNullElse(edits, Edits.NONE);
    }

    public boolean deprecated() {
        return !deprecatedAs.isEmpty();
    }

    public boolean vouchedFor() {
        return pinned || upheld;
    }

    public boolean isCurated() {
        return !history.isEmpty();
    }

    public @Nullable Note latest(Action action) {
        return history.stream()
                .filter(note -> note.action() == action)
                .reduce((earlier, later) -> later)
                .orElse(null);
    }

    public boolean withheld() {
        return deprecatedAs.contains(WITHHELD);
    }

    public Edits.Words words() {
        return new Edits.Words(content, fix, edits.fixRemoved(), edits.fixKept());
    }

    /** @param liftsAll whether the operator saw the item as it is now, rather than one of those merged into it */
    public Curation after(Word curated, long at, boolean liftsAll) {
        String family = ItemIds.family(curated.itemId());
        List<String> lifted =
                Lists.without(deprecatedAs, each -> liftsAll ? !each.equals(WITHHELD) : each.equals(family));
        Terms terms = curated.terms();
        List<Note> notes = Lists.plusLatest(
                history,
                new Note(curated.action(), curated.by(), at, curated.reason(), terms.ticket(), terms.thisToolOnly()),
                MAX_HISTORY);
        return switch (curated.action()) {
            case ADD, PIN -> standing(true, lifted, upheld, retirement, notes).edited(curated, at);
            case UNPIN -> standing(false, deprecatedAs, false, retirement, notes);
            case DEPRECATE ->
                standing(pinned, Lists.plusIfNew(deprecatedAs, family, MAX_DEPRECATIONS), false, retirement, notes);
            case RESTORE -> standing(pinned, lifted, true, "", notes);
            case EDIT ->
                standing(pinned, deprecatedAs, upheld, retirement, notes).edited(curated, at);
            case MUTE -> this;
            case UNDO -> {
                Edits.Step step = edits.latest();
                // A tool that has been edited by itself since then keeps that edit.
                yield step == null || step.at() != terms.revision() || (step.thisToolOnly() && !terms.thisToolOnly())
                        ? this
                        : standing(pinned, deprecatedAs, upheld, retirement, notes)
                                .worded(
                                        step.before(),
                                        at,
                                        List.copyOf(edits.steps()
                                                .subList(0, edits.steps().size() - 1)));
            }
        };
    }

    /** Whether an edit would overwrite words that were changed after its operator had read them. */
    public boolean isStale(Word edit) {
        Terms terms = edit.terms();
        boolean ofContent = terms.resets() || !edit.content().isEmpty();
        boolean ofFix = terms.resets() || terms.removesFix() || !edit.fix().isEmpty();
        return terms.revision() != 0
                && Math.max(ofContent ? edits.contentAt() : 0, ofFix ? edits.fixAt() : 0) > terms.revision();
    }

    public Curation retired(String reason) {
        return standing(pinned, deprecatedAs, upheld, reason, history);
    }

    /** As a replica shows an item that it withholds: deprecated, and beyond the reach of a pin or a restore. */
    public Curation withheldAt(long at) {
        Note note = new Note(Action.DEPRECATE, "an operator", at, "withheld on this query copy", 0, false);
        return standing(
                pinned,
                Lists.plus(deprecatedAs, WITHHELD),
                false,
                retirement,
                Lists.plusLatest(history, note, MAX_HISTORY));
    }

    private Curation standing(
            boolean isPinned, List<String> deprecations, boolean isUpheld, String retired, List<Note> notes) {
        return new Curation(isPinned, deprecations, isUpheld, content, fix, retired, notes, edits);
    }

    private Curation edited(Word curated, long at) {
        Terms terms = curated.terms();
        Edits.Words old = terms.resets() ? Edits.Words.NONE : words();
        boolean rewords = !curated.content().isEmpty();
        boolean setsFix = terms.removesFix() || !curated.fix().isEmpty();
        Edits.Words words = new Edits.Words(
                rewords ? curated.content() : old.content(),
                setsFix ? curated.fix() : old.fix(),
                setsFix ? terms.removesFix() : old.fixRemoved(),
                rewords ? terms.keepsFix() : old.fixKept());
        // An edit is a step even where it changes nothing, so that every tool of a cause undoes the same one.
        boolean isStep = curated.action() == Action.EDIT || (history.size() > 1 && !words.equals(words()));
        Edits.Step step = new Edits.Step(at, terms.thisToolOnly(), words());
        return worded(words, at, isStep ? Lists.plusLatest(edits.steps(), step, Edits.MAX_STEPS) : edits.steps());
    }

    private Curation worded(Edits.Words words, long at, List<Edits.Step> steps) {
        boolean sameFix = words.fix().equals(fix) && words.fixRemoved() == edits.fixRemoved();
        Edits changed = new Edits(
                words.fixRemoved(),
                words.fixKept(),
                words.content().equals(content) ? edits.contentAt() : at,
                sameFix ? edits.fixAt() : at,
                steps);
        return new Curation(pinned, deprecatedAs, upheld, words.content(), words.fix(), retirement, history, changed);
    }
}
