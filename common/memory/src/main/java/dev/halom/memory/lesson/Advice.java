package dev.halom.memory.lesson;

import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.KnownLookUp;
import dev.halom.formats.item.MaskedValue;
import dev.halom.formats.item.Score;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fix that an item offers, and the values that it may name.
 *
 * @param subjects those that enough runs have had, the one that the line names first
 * @param fix empty if none is known
 * @param fixLabel what the fix holds for, where that is less than the whole line
 * @param otherFixes whole sentences, each with the fix of another subject
 */
public record Advice(List<MaskedValue> subjects, String fix, String fixLabel, List<String> otherFixes, Basis basis) {
    /**
     * What the advice rests on.
     *
     * @param fix the hash of one of the item's fixes, or 0
     * @param support the decayed count of the runs in which it worked
     */
    public record Basis(int fix, int subject, @Nullable KnownLookUp lookUp, long runs, Score support) {
        static final Basis NONE = new Basis(0, MaskedValue.NONE, null, 0, Score.ZERO);
    }

    static final String FOR_ALL = "Fix";

    static Advice of(List<MaskedValue> subjects, String fix, Basis basis) {
        return new Advice(subjects, fix, FOR_ALL, List.of(), basis);
    }

    boolean hasFix() {
        return !fix.isEmpty();
    }

    /** The hash of the subject that the line names. */
    int subject() {
        return subjects.isEmpty() ? MaskedValue.NONE : subjects.get(0).hash();
    }

    /** What it advises, whichever labels it was read under, so that one experiment can follow it. */
    String identity() {
        KnownLookUp lookUp = basis.lookUp();
        int origin = fix.lastIndexOf(FixChoice.ORIGIN);
        return lookUp != null ? lookUp.id() : origin < 0 ? fix : fix.substring(0, origin);
    }

    static String labelFor(MaskedValue subject) {
        return FOR_ALL + " for " + Quoting.quote(subject.value(), 40);
    }

    Advice seenWith(Item item) {
        String tool = item.statement().tool();
        return tool.isEmpty()
                ? this
                : new Advice(subjects, fix, fixLabel + " (" + Quoting.name(tool) + ")", otherFixes, basis);
    }

    Advice withheld() {
        return of(subjects, "", Basis.NONE);
    }

    static boolean isReworded(Item item) {
        return !item.curation().content().isEmpty() || item.overlay(DreamOperation.Type.REWORD) != null;
    }
}
