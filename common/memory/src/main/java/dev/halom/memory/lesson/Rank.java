package dev.halom.memory.lesson;

import dev.halom.formats.event.Cause;
import dev.halom.formats.id.Kind;
import dev.halom.formats.item.Findings;
import dev.halom.formats.item.Fix;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.MaskedValue;
import dev.halom.formats.item.Outcomes;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.Score;
import dev.halom.formats.item.Totals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The order of a read. Most of it follows from the item alone and never changes with the clock, so it is indexed. */
public final class Rank {
    public enum Order {
        SCORE,
        WEIGHT
    }

    /** Items are indexed apart by what can serve them, so that a default read never walks past plain decisions. */
    public enum Shelf {
        /** Failures, patterns, and whatever is pinned. */
        LESSONS,
        /** Decisions with enough outcomes that they might be patterns. */
        CONTENDERS,
        DECISIONS,
        /** Failures whose lines would teach nothing, which only a read that names kinds gets. */
        EMPTY,
        /** Dreamed lessons that enough failed runs back, for which a read reserves lines. */
        BACKED
    }

    /** The failed runs that a dreamed lesson needs for a reserved line. */
    public static final int BACKING_RUNS = 3;

    private static final double WITH_FIX = 1.5;
    private static final double UNNAMED = 0.25;
    private static final double GENERIC = 0.1;
    private static final double HARMLESS = 0.05;

    /** A few outcomes say little, so an item's failure rate starts from the others' as if it had this many runs. */
    private static final double PRIOR_RUNS = 4;

    /** A label starts as if it had this many runs like the whole task type's. */
    private static final double BORROWED_RUNS = 5;

    /** Ranks closer than this are equal, so that rounding in a sum does not decide in place of the id. */
    private static final double STEPS_PER_DOUBLING = 1e6;

    private static final long PINNED_LEAD = 1L << 50;

    private Rank() {}

    /** Null for an item that no read can serve. */
    public static @Nullable Shelf shelf(Item item, Rules rules) {
        if (item.curation().deprecated()) {
            return null;
        }
        if (isBacked(item)) {
            return Shelf.BACKED;
        }
        if (item.origin() != Kind.DECISION || item.curation().pinned()) {
            return needsAdvice(item) && !mayHaveAdvice(item) ? Shelf.EMPTY : Shelf.LESSONS;
        }
        Outcomes outcomes = item.counts().outcomes();
        return outcomes.known() >= rules.minOutcomesEach() && outcomes.successes() > 0
                ? Shelf.CONTENDERS
                : Shelf.DECISIONS;
    }

    /** A pinned lesson has its line anyway. */
    public static boolean isBacked(Item item) {
        return item.origin() == Kind.PATTERN
                && item.counts().ofRuns().failures() >= BACKING_RUNS
                && !item.curation().pinned();
    }

    /** Whether an item's line is worth no agent's context unless it has a fix. */
    static boolean needsAdvice(Item item) {
        if (item.origin() != Kind.FAILURE || item.curation().pinned() || Advice.isReworded(item)) {
            return false;
        }
        return switch (item.statement().tone()) {
            case SPECIFIC -> false;
            case NEEDS_SUBJECT -> item.subjects().stream().noneMatch(MaskedValue::isShown);
            case GENERIC, HARMLESS -> true;
        };
    }

    /** By the item alone. Whether it has any under a read's labels is known only then. */
    private static boolean mayHaveAdvice(Item item) {
        return !Advisor.givenFix(item).isEmpty()
                || item.fixes().stream().anyMatch(Fix::isShown)
                || !item.findings().lookUps().isEmpty()
                || item.findings().failedCalls().calls() > 1;
    }

    /** Lower keys come first. The index takes an item at its most useful, and a read then corrects that. */
    public static long key(Item item, Order order, Rules rules) {
        return key(
                item,
                order == Order.WEIGHT
                        ? byWeight(item, rules)
                        : byScore(item.counts().score(), item, mayHaveAdvice(item), rules));
    }

    /** The key with the parts that depend on the read, and on the task type's other runs. */
    static long adjustedKey(Item item, Order order, Advice advice, List<String> labels, Rules rules, Totals totals) {
        if (order == Order.WEIGHT) {
            return key(item, byWeight(item, rules));
        }
        // A look-up's line stands for all the failures that share it.
        Score score = item.counts().score();
        if (advice.basis().lookUp() != null
                && advice.basis().support().exceeds(1, score, rules.scoreHalfLifeMillis())) {
            score = advice.basis().support();
        }
        return key(
                item,
                byScore(score, item, advice.hasFix(), rules)
                        + harm(item, totals)
                        + Score.log2(shareUnder(labels, item, rules, totals)));
    }

    private static long key(Item item, double rank) {
        return -Math.round(rank * STEPS_PER_DOUBLING) - (item.curation().pinned() ? PINNED_LEAD : 0);
    }

    private static double byWeight(Item item, Rules rules) {
        return item.counts().weight().rank(rules.weightHalfLifeMillis());
    }

    private static double byScore(Score score, Item item, boolean hasFix, Rules rules) {
        return score.rank(rules.scoreHalfLifeMillis()) + Score.log2(usefulness(item, hasFix));
    }

    /** Up to a doubling for a failure whose runs fail more often than the others. */
    private static double harm(Item item, Totals totals) {
        Outcomes own = item.counts().ofRuns();
        Outcomes others = own.othersIn(totals);
        if (item.origin() != Kind.FAILURE || others.known() == 0) {
            return 0;
        }
        double usual = others.failures() / (double) others.known();
        return ((double) own.failures() + PRIOR_RUNS * usual) / ((double) own.known() + PRIOR_RUNS) - usual;
    }

    /** The part of an item's score that counts under labels: their own runs, and a little of everyone's. */
    private static double shareUnder(List<String> labels, Item item, Rules rules, Totals totals) {
        Score all = item.counts().score();
        if (labels.isEmpty() || item.origin() == Kind.PATTERN || all.sum() == 0) {
            return 1;
        }
        double own = 0;
        for (Findings.LabelCount count : item.findings().labels()) {
            if (labels.contains(count.label())) {
                own += Math.min(1, count.score().valueAt(all.at(), rules.scoreHalfLifeMillis()) / all.sum());
            }
        }
        return own / labels.size()
                + BORROWED_RUNS / (double) Math.max(1, totals.runs().runs());
    }

    /** A missing module teaches something only for the runs whose module can be named. */
    private static double namedShare(Item item) {
        long named = item.subjects().stream()
                .filter(MaskedValue::isShown)
                .mapToLong(MaskedValue::runs)
                .sum();
        return Math.min(1, named / (double) Math.max(1, item.counts().runs()));
    }

    private static double usefulness(Item item, boolean hasFix) {
        if (item.origin() != Kind.FAILURE || Advice.isReworded(item)) {
            return WITH_FIX;
        }
        if (hasFix) {
            return item.statement().tone() == Cause.Tone.HARMLESS ? WITH_FIX / 2 : WITH_FIX;
        }
        return switch (item.statement().tone()) {
            case SPECIFIC -> 1;
            case NEEDS_SUBJECT -> Math.max(UNNAMED, namedShare(item));
            case GENERIC -> GENERIC;
            case HARMLESS -> HARMLESS;
        };
    }
}
