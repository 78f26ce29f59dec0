package dev.halom.formats.item;

import dev.halom.formats.tagged.Tag;
import dev.halom.formats.util.Lists;
import java.util.List;

/**
 * The runs that have said that some advice is wrong, since an operator last decided on it.
 *
 * @param confirmed the runs since the first of them that used the lesson and succeeded
 * @param latest oldest first
 */
public record Disputes(
        @Tag(1) long runs,
        @Tag(2) Score score,
        @Tag(3) Score confirmed,
        @Tag(4) List<Note> latest) {
    public record Note(
            @Tag(1) String runId, @Tag(2) long at, @Tag(3) String reason) {}

    public static final Disputes NONE = new Disputes(0, Score.ZERO, Score.ZERO, List.of());

    private static final int MAX_NOTES = 5;

    /** So that as many disputes as confirmations are not "more" for having come a moment later. */
    private static final double CLEARLY = 1.01;

    public Disputes plus(Note note, Rules rules) {
        return new Disputes(
                runs + 1,
                score.plus(1, note.at(), rules.scoreHalfLifeMillis()),
                confirmed,
                Lists.plusLatest(latest, note, MAX_NOTES));
    }

    public Disputes withoutNotes() {
        return new Disputes(runs, score, confirmed, List.of());
    }

    public Disputes plusConfirmation(long at, Rules rules) {
        return new Disputes(runs, score, confirmed.plus(1, at, rules.scoreHalfLifeMillis()), latest);
    }

    /** @param support the decayed count of the runs in which the advice worked */
    public boolean outweigh(Score support, Rules rules) {
        long halfLife = rules.scoreHalfLifeMillis();
        return runs >= rules.promotionRuns()
                && score.exceeds(CLEARLY, support, halfLife)
                && score.exceeds(CLEARLY, confirmed, halfLife);
    }
}
