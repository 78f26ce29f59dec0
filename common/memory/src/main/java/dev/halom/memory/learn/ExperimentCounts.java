package dev.halom.memory.learn;

import dev.halom.formats.experiment.Interval;
import dev.halom.formats.experiment.Receipt;
import dev.halom.formats.experiment.Shares;
import dev.halom.formats.experiment.Tally;
import dev.halom.formats.experiment.Trial;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.item.Day;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Outcomes;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.RunState;
import dev.halom.formats.item.Totals;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the tallies that say whether memory pays: by task type, by day, by arm and by lesson. */
final class ExperimentCounts {
    private static final int DAYS_KEPT = 730;
    private static final double RETIREMENT_ALPHA = 0.01;

    private ExperimentCounts() {}

    static void recount(Draft draft, @Nullable RunState before, RunState after) {
        Tally was = before == null ? Tally.ZERO : before.tally();
        Tally is = after.tally();
        Totals totals = draft.totals();
        List<Trial> trials = totals.trials();
        Receipt exposure = after.exposure();
        if (exposure != null) {
            boolean wasExposed = before != null && before.exposure() != null;
            trials = Trial.update(trials, exposure.shares(), 0, !exposure.heldOut(), wasExposed ? was : Tally.ZERO, is);
        }
        draft.put(totals.withRuns(totals.runs().plus(is.minus(was)), trials));
        if (before == null || !was.equals(is) || day(before) != day(after)) {
            if (before != null) {
                addToDay(draft, day(before), Tally.ZERO.minus(was));
            }
            addToDay(draft, day(after), is);
        }
        if (exposure != null && !exposure.heldOut() && exposure.shares().lessonHoldout() > 0) {
            exposure.lines().stream()
                    .filter(line -> !line.pinned())
                    .forEach(line -> recountLesson(draft, exposure.shares(), line, before, after));
        }
    }

    private static int day(RunState run) {
        return (int) (run.startedAt() / Rules.DAY_MILLIS);
    }

    private static void addToDay(Draft draft, int epochDay, Tally change) {
        int oldest = (int) (draft.totals().clock() / Rules.DAY_MILLIS) - DAYS_KEPT;
        if (epochDay < oldest) {
            return;
        }
        Key<Day> key = Key.day(draft.scopeKey(), epochDay);
        Day day = draft.get(key);
        if (day == null && epochDay == oldest + DAYS_KEPT) {
            // Once a day, as today's tally begins.
            List<String> expired = new ArrayList<>();
            draft.scan(Day.prefix(draft.scopeKey()), Day.class, (name, each) -> {
                if (each.epochDay() < oldest) {
                    expired.add(name);
                }
            });
            expired.forEach(draft::delete);
        }
        draft.put(
                key,
                new Day(
                        draft.totals().scope(),
                        epochDay,
                        day == null ? change : day.runs().plus(change)));
    }

    private static void recountLesson(
            Draft draft, Shares shares, Receipt.Line line, @Nullable RunState before, RunState after) {
        Tally was = before == null || before.lineFor(line.itemId()) == null ? Tally.ZERO : lessonTally(before, line);
        Tally is = lessonTally(after, line);
        Item item = was.equals(is) ? null : Lineage.resolve(draft, line.itemId());
        if (item == null) {
            return;
        }
        List<Trial> trials = Trial.update(item.trials(), shares, line.advice(), !line.withheld(), was, is);
        draft.put(item.withTrials(trials));
        Trial trial = Trial.find(trials, shares, line.advice());
        Interval effect = trial == null ? null : trial.success(RETIREMENT_ALPHA);
        if (trial != null
                && effect != null
                && effect.high() < 0
                && item.curation().retirement().isEmpty()
                && !item.curation().vouchedFor()) {
            String reason = "retired by experiment: runs succeeded in %s with it, and in %s without it"
                    .formatted(rate(trial.with()), rate(trial.without()));
            Curating.change(draft, item.id(), curation -> curation.retired(reason));
        }
    }

    private static Tally lessonTally(RunState run, Receipt.Line line) {
        String family = ItemIds.family(line.itemId());
        return Tally.ofRun(
                run.outcome(),
                run.entries().stream().anyMatch(entry -> entry.itemId().startsWith(family)),
                null);
    }

    private static String rate(Tally tally) {
        return new Outcomes(tally.successes(), tally.failures()).rate();
    }
}
