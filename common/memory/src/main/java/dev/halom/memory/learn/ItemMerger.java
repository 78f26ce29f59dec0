package dev.halom.memory.learn;

import dev.halom.formats.item.Counts;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Outcomes;
import dev.halom.formats.item.Rules;
import java.util.Comparator;
import java.util.stream.Stream;

/** Joins two items whose runs are no longer known. Counts add up, fixes are pooled, and the larger gives the details. */
final class ItemMerger {
    private ItemMerger() {}

    static Item merged(Item known, Item more, Rules rules, long clock) {
        boolean knownLeads = known.counts().allRuns() >= more.counts().allRuns();
        Item larger = knownLeads ? known : more;
        Item smaller = knownLeads ? more : known;
        return larger.withSerial(known.serial())
                .withCounts(sum(known.counts(), more.counts(), rules))
                .withFixes(FixCounts.pooled(larger.fixes(), smaller.fixes(), rules))
                .withRivals(known.rivals())
                .withCuration(stronger(known.curation(), more.curation()))
                .withOverlays(larger.overlays().isEmpty() ? smaller.overlays() : larger.overlays())
                .withAliases(Stream.concat(known.aliases().stream(), more.aliases().stream())
                        .distinct()
                        .limit(Lineage.MAX_ALIASES)
                        .toList())
                .withFindings(larger.findings()
                        .withTimeline(
                                known.findings().timeline().plus(more.findings().timeline(), clock)));
    }

    private static Counts sum(Counts one, Counts other, Rules rules) {
        return new Counts(
                one.runs() + other.runs(),
                one.importedRuns() + other.importedRuns(),
                sum(one.ofRuns(), other.ofRuns()),
                sum(one.outcomes(), other.outcomes()),
                Math.min(one.createdAt(), other.createdAt()),
                Math.max(one.lastUsed(), other.lastUsed()),
                one.score().plus(other.score(), rules.scoreHalfLifeMillis()),
                (one.lastUsed() >= other.lastUsed() ? one : other).evidence());
    }

    private static Outcomes sum(Outcomes one, Outcomes other) {
        return new Outcomes(one.successes() + other.successes(), one.failures() + other.failures());
    }

    /** A deprecation beats any other word, and otherwise the later one stands. */
    private static Curation stronger(Curation one, Curation other) {
        Comparator<Curation> order = Comparator.comparing(Curation::deprecated)
                .thenComparingLong(word -> word.history().stream()
                        .mapToLong(Curation.Note::at)
                        .max()
                        .orElse(0))
                .thenComparing(word -> !word.retirement().isEmpty());
        return order.compare(one, other) >= 0 ? one : other;
    }
}
