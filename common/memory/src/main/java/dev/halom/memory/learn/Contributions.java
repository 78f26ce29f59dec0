package dev.halom.memory.learn;

import dev.halom.formats.event.Outcome;
import dev.halom.formats.experiment.Receipt;
import dev.halom.formats.id.Kind;
import dev.halom.formats.item.Counts;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.RunState;
import dev.halom.formats.item.Timeline;
import dev.halom.formats.item.Totals;
import org.jspecify.annotations.Nullable;

/** Brings each item of a run up to date with it: takes back what the run gave before, and adds what it gives now. */
final class Contributions {
    /** @param slot its time in the item's timeline */
    private record Contribution(long at, long slot, double score, Outcome ofRun, Outcome outcome) {
        static Contribution of(RunState run, RunState.Entry entry) {
            return new Contribution(
                    entry.at(), run.slotOf(entry), scoreOf(run, entry), run.outcome(), run.outcomeOf(entry));
        }
    }

    private Contributions() {}

    static void recount(Draft draft, String runId, @Nullable RunState before, RunState after) {
        if (before == null || before.startedAt() != after.startedAt()) {
            Totals totals = draft.totals();
            draft.put(totals.withTimeline(moved(
                    totals.timeline(), before == null ? null : before.startedAt(), after.startedAt(), totals.clock())));
        }
        // Entries keep their order and are only added to, so the two lists line up.
        for (int i = 0; i < after.entries().size(); i++) {
            RunState.Entry entry = after.entries().get(i);
            Contribution old = before == null || i >= before.entries().size()
                    ? null
                    : Contribution.of(before, before.entries().get(i));
            Contribution now = Contribution.of(after, entry);
            Item item = now.equals(old) ? null : draft.item(entry.itemId());
            if (item != null && item.serial() == entry.serial()) {
                Counts counts = replace(item, runId, old, now, draft.rules());
                draft.put(timed(item, old, now, draft.totals().clock()).withCounts(counts));
                int enough = draft.rules().minOutcomesEach();
                if (item.origin() == Kind.DECISION
                        && item.counts().outcomes().known() < enough
                        && counts.outcomes().known() >= enough) {
                    Rivalry.join(draft, item.id());
                }
            }
        }
    }

    private static Item timed(Item item, @Nullable Contribution old, Contribution now, long clock) {
        if (item.origin() != Kind.FAILURE || (old != null && old.slot() == now.slot())) {
            return item;
        }
        Timeline timeline = moved(item.findings().timeline(), old == null ? null : old.slot(), now.slot(), clock);
        return item.withFindings(item.findings().withTimeline(timeline));
    }

    private static Timeline moved(Timeline timeline, @Nullable Long from, long to, long clock) {
        return (from == null ? timeline : timeline.plus(-1, from, clock)).plus(1, to, clock);
    }

    private static Counts replace(Item item, String runId, @Nullable Contribution old, Contribution now, Rules rules) {
        Counts counts = item.counts();
        boolean isFailure = item.origin() == Kind.FAILURE;
        if (old == null) {
            counts = counts.plusRuns(1, 0);
        }
        if (old == null || old.at() != now.at()) {
            counts = counts.citing(runId, now.at());
        }
        if (old == null || old.at() != now.at() || old.score() != now.score()) {
            counts = old == null ? counts : counts.plusScore(isFailure ? -old.score() : -1, old.at(), rules);
            counts = counts.plusScore(isFailure ? now.score() : 1, now.at(), rules);
        }
        return counts.withOutcomes(
                counts.ofRuns().replacing(old == null ? Outcome.UNKNOWN : old.ofRun(), now.ofRun()),
                counts.outcomes().replacing(old == null ? Outcome.UNKNOWN : old.outcome(), now.outcome()));
    }

    /**
     * A lesson that works stops its failure from recurring, and would look dead. So under an experiment only the runs
     * that went without it score, each for all the runs that it stands for.
     */
    private static double scoreOf(RunState run, RunState.Entry entry) {
        Receipt exposure = run.exposure();
        Receipt.Line line = run.lineFor(entry.itemId());
        double chance = exposure == null || line == null ? 0 : exposure.shares().chanceUnseen(line.pinned());
        if (line == null || chance == 0) {
            return 1;
        }
        return line.withheld() ? 1 / chance : 0;
    }
}
