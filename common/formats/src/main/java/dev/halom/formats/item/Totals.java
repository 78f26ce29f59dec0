package dev.halom.formats.item;

import dev.halom.formats.experiment.Tally;
import dev.halom.formats.experiment.Trial;
import dev.halom.formats.id.Scope;
import dev.halom.formats.json.StoredFormat;
import dev.halom.formats.tagged.Tag;
import java.util.List;
import java.util.Objects;

/**
 * What is known of a task type as a whole.
 *
 * @param clock the latest time received, which is the learner's only clock
 * @param itemsBorn how many items there have ever been
 * @param oneRunItems items under the cap for those seen once; curated items are under neither cap
 * @param timeline all its runs by time
 */
@StoredFormat(2)
@Tag(2)
public record Totals(
        @Tag(1) Scope scope,
        @Tag(2) long firstReceived,
        @Tag(3) long clock,
        @Tag(4) Tally runs,
        @Tag(5) long itemsBorn,
        @Tag(6) int items,
        @Tag(7) int oneRunItems,
        @Tag(8) int recurringItems,
        @Tag(9) List<Trial> trials,
        @Tag(10) double dreamCostUsd,
        @Tag(11) Timeline timeline)
        implements Published {
    /** Format 1 has no timeline. */
    public Totals {
        timeline = Objects.requireNonNullElse(timeline, Timeline.EMPTY);
    }

    public static String key(String scopeKey) {
        return scopeKey + "/totals";
    }

    public static Totals empty(Scope scope) {
        return new Totals(scope, 0, 0, Tally.ZERO, 0, 0, 0, 0, List.of(), 0, Timeline.EMPTY);
    }

    public Totals at(long receivedAt) {
        long first = firstReceived == 0 ? receivedAt : Math.min(firstReceived, receivedAt);
        return new Totals(
                scope,
                first,
                Math.max(clock, receivedAt),
                runs,
                itemsBorn,
                items,
                oneRunItems,
                recurringItems,
                trials,
                dreamCostUsd,
                timeline);
    }

    public Totals withRuns(Tally allRuns, List<Trial> allTrials) {
        return new Totals(
                scope,
                firstReceived,
                clock,
                allRuns,
                itemsBorn,
                items,
                oneRunItems,
                recurringItems,
                allTrials,
                dreamCostUsd,
                timeline);
    }

    public Totals plusItems(int added, int oneRun, int recurring) {
        return new Totals(
                scope,
                firstReceived,
                clock,
                runs,
                itemsBorn + Math.max(0, added),
                items + added,
                oneRunItems + oneRun,
                recurringItems + recurring,
                trials,
                dreamCostUsd,
                timeline);
    }

    public Totals plusDreamCost(double costUsd) {
        return new Totals(
                scope,
                firstReceived,
                clock,
                runs,
                itemsBorn,
                items,
                oneRunItems,
                recurringItems,
                trials,
                dreamCostUsd + costUsd,
                timeline);
    }

    public Totals withTimeline(Timeline changed) {
        return new Totals(
                scope,
                firstReceived,
                clock,
                runs,
                itemsBorn,
                items,
                oneRunItems,
                recurringItems,
                trials,
                dreamCostUsd,
                changed);
    }

    public Totals withItemsBorn(long born) {
        return new Totals(
                scope,
                firstReceived,
                clock,
                runs,
                born,
                items,
                oneRunItems,
                recurringItems,
                trials,
                dreamCostUsd,
                timeline);
    }

    /** With a folded history's runs and costs. Its items count as they are restored. */
    public Totals plusEarlier(Totals folded) {
        return new Totals(
                scope,
                Math.min(firstReceived, folded.firstReceived),
                clock,
                runs.plus(folded.runs),
                itemsBorn + folded.itemsBorn,
                items,
                oneRunItems,
                recurringItems,
                trials.isEmpty() ? folded.trials : trials,
                dreamCostUsd + folded.dreamCostUsd,
                timeline.plus(folded.timeline, clock));
    }
}
