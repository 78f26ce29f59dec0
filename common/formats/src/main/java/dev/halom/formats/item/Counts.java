package dev.halom.formats.item;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.halom.formats.tagged.Tag;
import java.util.ArrayList;
import java.util.List;

/**
 * An item's figures.
 *
 * @param runs distinct runs that reported it
 * @param importedRuns the fractional count that it brought from another system
 * @param ofRuns how its runs ended
 * @param outcomes the same, but with a decision's own outcome wherever a run gave one
 * @param evidence in order of time: the first run, and the latest few
 */
public record Counts(
        @Tag(1) long runs,
        @Tag(2) double importedRuns,
        @Tag(3) Outcomes ofRuns,
        @Tag(4) Outcomes outcomes,
        @Tag(5) long createdAt,
        @Tag(6) long lastUsed,
        @Tag(7) Score score,
        @Tag(8) List<Sighting> evidence) {
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    public record Sighting(@Tag(1) String runId, @Tag(2) long at) {}

    private static final int MAX_EVIDENCE = 5;

    public static Counts none(long at) {
        return new Counts(0, 0, Outcomes.NONE, Outcomes.NONE, at, at, new Score(0, at), List.of());
    }

    public double allRuns() {
        return (double) runs + importedRuns;
    }

    /** The weight as a sum that halves since the item was last used. An operator's lesson counts as one run. */
    public Score weight() {
        return new Score(allRuns() == 0 ? 1 : allRuns(), lastUsed);
    }

    public Counts plusRuns(long distinct, double imported) {
        return new Counts(
                runs + distinct, importedRuns + imported, ofRuns, outcomes, createdAt, lastUsed, score, evidence);
    }

    public Counts withOutcomes(Outcomes newOfRuns, Outcomes newOutcomes) {
        return new Counts(runs, importedRuns, newOfRuns, newOutcomes, createdAt, lastUsed, score, evidence);
    }

    public Counts plusScore(double amount, long at, Rules rules) {
        return new Counts(
                runs,
                importedRuns,
                ofRuns,
                outcomes,
                createdAt,
                lastUsed,
                score.plus(amount, at, rules.scoreHalfLifeMillis()),
                evidence);
    }

    public Counts usedAt(long at) {
        return at <= lastUsed ? this : new Counts(runs, importedRuns, ofRuns, outcomes, createdAt, at, score, evidence);
    }

    public Counts seenAt(long at) {
        return new Counts(
                runs, importedRuns, ofRuns, outcomes, Math.min(createdAt, at), Math.max(lastUsed, at), score, evidence);
    }

    public Counts citing(String runId, long at) {
        List<Sighting> sightings = new ArrayList<>(evidence);
        sightings.removeIf(sighting -> sighting.runId().equals(runId));
        int place = sightings.size();
        while (place > 0 && sightings.get(place - 1).at() > at) {
            place--;
        }
        sightings.add(place, new Sighting(runId, at));
        if (sightings.size() > MAX_EVIDENCE) {
            sightings.remove(1);
        }
        return new Counts(runs, importedRuns, ofRuns, outcomes, createdAt, lastUsed, score, List.copyOf(sightings));
    }

    /** The runs of the evidence that have not been folded. */
    public List<String> runIds() {
        return evidence.stream()
                .map(Sighting::runId)
                .filter(id -> !id.isEmpty())
                .toList();
    }

    /** The evidence keeps its places, so that later runs push out the same ones. */
    public Counts withoutRunIds() {
        List<Sighting> times =
                evidence.stream().map(each -> new Sighting("", each.at())).toList();
        return new Counts(runs, importedRuns, ofRuns, outcomes, createdAt, lastUsed, score, times);
    }
}
