package dev.halom.memory.lesson;

import dev.halom.formats.id.Kind;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Outcomes;
import dev.halom.formats.item.Overlay;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.Totals;
import dev.halom.formats.util.Lists;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an item is now.
 *
 * @param reason why it is not active, or empty
 */
public record Standing(Kind kind, Status status, String reason) {
    public enum Status {
        ACTIVE,
        DEPRECATED,
        ARCHIVED
    }

    private static final int MERGE_LAPSES_AFTER_DAYS = 30;

    public boolean isActive() {
        return status == Status.ACTIVE;
    }

    /** Worked out from counts and stored times at each read, so it can reverse and no timer has to rewrite it. */
    public static Standing of(Item item, ItemSource source, Rules rules, long now) {
        List<Item> rivals = rivals(item, source);
        Outcomes own = item.counts().outcomes();
        Item winner = Lists.find(rivals, rival -> Contest.beats(rival.counts().outcomes(), own, rules));
        Kind kind = switch (item.origin()) {
            case PATTERN -> Kind.PATTERN;
            case FAILURE ->
                item.counts().runs() > 0 && item.counts().allRuns() >= rules.promotionRuns()
                        ? Kind.PATTERN
                        : Kind.FAILURE;
            case DECISION ->
                winner == null && isProven(item, rivals, source.totals(), rules) ? Kind.PATTERN : Kind.DECISION;
        };
        String deprecation = deprecation(item, winner, source);
        if (!deprecation.isEmpty()) {
            return new Standing(kind, Status.DEPRECATED, deprecation);
        }
        long unusedMillis = now - item.counts().lastUsed();
        if (!item.curation().pinned()
                && unusedMillis > rules.archiveDays() * Rules.DAY_MILLIS
                && item.counts().weight().valueAt(now, rules.weightHalfLifeMillis()) < rules.archiveWeight()) {
            return new Standing(kind, Status.ARCHIVED, "unused for " + unusedMillis / Rules.DAY_MILLIS + " days");
        }
        return new Standing(kind, Status.ACTIVE, "");
    }

    static List<Item> rivals(Item item, ItemSource source) {
        List<Item> rivals = new ArrayList<>();
        for (String id : item.rivals()) {
            Item rival = source.item(id);
            if (rival != null) {
                rivals.add(rival);
            }
        }
        return rivals;
    }

    private static boolean isProven(Item decision, List<Item> rivals, Totals totals, Rules rules) {
        Outcomes own = decision.counts().outcomes();
        if (rivals.isEmpty()) {
            return Contest.beats(own, decision.counts().ofRuns().othersIn(totals), rules);
        }
        return 3 * own.successes() >= 2 * own.known()
                && rivals.stream()
                        .anyMatch(rival -> Contest.beats(own, rival.counts().outcomes(), rules));
    }

    private static String deprecation(Item item, @Nullable Item winner, ItemSource source) {
        Curation curation = item.curation();
        if (curation.deprecated()) {
            Curation.Note note = curation.latest(Curation.Action.DEPRECATE);
            return note == null
                    ? "deprecated by an operator"
                    : "deprecated by " + note.by() + (note.reason().isEmpty() ? "" : ": " + note.reason());
        }
        if (curation.vouchedFor()) {
            return "";
        }
        if (!curation.retirement().isEmpty()) {
            return curation.retirement();
        }
        if (winner != null) {
            return "succeeded in %s, against %s for its rival %s"
                    .formatted(
                            item.counts().outcomes().rate(),
                            winner.counts().outcomes().rate(),
                            winner.id());
        }
        Overlay dropped = item.overlay(DreamOperation.Type.DEPRECATE);
        if (dropped != null) {
            return "deprecated by dream " + dropped.dreamId() + ": " + dropped.text();
        }
        Overlay merged = item.overlay(DreamOperation.Type.MERGE);
        Item into = merged == null ? null : source.item(merged.intoId());
        return merged == null || into == null || outlives(item, into)
                ? ""
                : "merged into " + into.id() + " by dream " + merged.dreamId();
    }

    /** An item that keeps recurring must not fade with the one that it was merged into. */
    private static boolean outlives(Item merged, Item into) {
        return !into.curation().vouchedFor()
                && !into.curation().deprecated()
                && merged.counts().lastUsed() - into.counts().lastUsed() > MERGE_LAPSES_AFTER_DAYS * Rules.DAY_MILLIS;
    }
}
