package dev.halom.formats.item;

import dev.halom.formats.tagged.Tag;
import dev.halom.formats.util.Lists;
import java.util.List;

/**
 * Who has seen a thing, until enough have for it to be the environment's and not one run's own. Two runs of one data
 * subject are one witness, and so are two with one goal where a goal is given.
 */
public record Witnesses(
        @Tag(1) List<Witness> seen,
        @Tag(2) int count,
        @Tag(3) boolean enough) {
    /** @param who a hash of the data subject, or else of the run */
    public record Witness(@Tag(1) int who, @Tag(2) int goal) {}

    public static final Witnesses NONE = new Witnesses(List.of(), 0, false);
    private static final Witnesses ENOUGH = new Witnesses(List.of(), 0, true);
    private static final int MAX_SEEN = 8;

    public Witnesses plus(Witness witness, Rules rules) {
        if (enough
                || Lists.find(seen, known -> known.who() == witness.who() || known.goal() == witness.goal()) != null) {
            return this;
        }
        return count + 1 >= rules.promotionRuns()
                ? ENOUGH
                : new Witnesses(Lists.plusLatest(seen, witness, MAX_SEEN), count + 1, false);
    }
}
