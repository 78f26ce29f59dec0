package dev.halom.memory.learn;

import dev.halom.formats.event.Outcome;
import dev.halom.formats.id.Names;
import dev.halom.formats.item.Counts;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.Grounds;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Outcomes;
import dev.halom.formats.item.Overlay;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.RunState;
import dev.halom.formats.util.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The figures of a dreamed lesson. It stands on the runs that dreams cited for it, each once, and on nothing else. */
public final class DreamedCounts {
    static final int MAX_RUNS_A_DREAM = 30;

    private DreamedCounts() {}

    /** What a dream adds to a lesson: those of its runs that no earlier dream has counted. */
    static Overlay overlay(Draft draft, Item item, String dreamId, DreamOperation operation, long at) {
        Set<String> counted = new HashSet<>();
        item.overlays().forEach(earlier -> counted.addAll(earlier.runs()));
        Grounds grounds = operation.grounds();
        List<String> cited = operation.citedRuns();
        int backing =
                Math.min(Math.min(MAX_RUNS_A_DREAM, cited.size()), grounds == null ? cited.size() : grounds.runs());
        List<String> runs = new ArrayList<>();
        int failed = 0;
        for (int i = 0; i < backing; i++) {
            if (cited.get(i).length() <= Names.MAX_CHARS && counted.add(cited.get(i))) {
                runs.add(cited.get(i));
                failed += (grounds == null ? hasFailed(draft, cited.get(i)) : i < grounds.failed()) ? 1 : 0;
            }
        }
        return new Overlay(
                dreamId,
                DreamOperation.Type.ADD,
                operation.text(),
                "",
                at,
                List.copyOf(runs),
                Grounds.of(runs.size(), failed));
    }

    /** An operation of format 1 does not say how its runs ended. */
    private static boolean hasFailed(Draft draft, String runId) {
        RunState run = draft.get(Key.run(draft.scopeKey(), runId));
        return run != null
                && !run.isForgotten(draft.totals().clock(), draft.rules())
                && run.outcome() == Outcome.FAILURE;
    }

    static Counts plus(Counts counts, Overlay overlay, Rules rules) {
        Counts more = counted(counts, overlay, 1, rules);
        for (String run : overlay.runs()) {
            more = more.citing(run, overlay.at()).usedAt(overlay.at());
        }
        return more;
    }

    /** The item without some overlays, and without the runs that they gave it. */
    public static Item without(Item item, Predicate<Overlay> unwanted, Rules rules) {
        Item rest = item.withOverlays(Lists.without(item.overlays(), unwanted));
        for (Overlay overlay : Lists.without(item.overlays(), unwanted.negate())) {
            rest = rest.withCounts(minus(rest.counts(), overlay, rules));
        }
        return rest;
    }

    private static Counts minus(Counts counts, Overlay overlay, Rules rules) {
        Counts less = counted(counts, overlay, -1, rules);
        return new Counts(
                less.runs(),
                less.importedRuns(),
                less.ofRuns(),
                less.outcomes(),
                less.createdAt(),
                less.lastUsed(),
                less.score(),
                Lists.without(less.evidence(), sighting -> overlay.runs().contains(sighting.runId())));
    }

    /** A lesson is there to prevent failures, so only failed runs score. Runs of any other kind score 1 together. */
    private static Counts counted(Counts counts, Overlay overlay, int sign, Rules rules) {
        Grounds grounds = overlay.grounds();
        if (grounds == null || overlay.runs().isEmpty()) {
            return counts;
        }
        return counts.plusRuns((long) sign * overlay.runs().size(), 0)
                .withOutcomes(
                        new Outcomes(
                                counts.ofRuns().successes(),
                                counts.ofRuns().failures() + (long) sign * grounds.failed()),
                        counts.outcomes())
                .plusScore(sign * Math.max(1.0, grounds.failed()), overlay.at(), rules);
    }
}
