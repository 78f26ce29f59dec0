package dev.halom.formats.item;

import dev.halom.formats.experiment.Trial;
import dev.halom.formats.id.FormerId;
import dev.halom.formats.id.Kind;
import dev.halom.formats.id.Scope;
import dev.halom.formats.json.StoredFormat;
import dev.halom.formats.tagged.Tag;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that is stored of one item. Its kind, status, weight and wording follow from this when it is read.
 *
 * @param serial its place among its task type's items by birth; it tells an item from an evicted namesake
 * @param rivals the ids of the decisions that this one competes with
 */
@StoredFormat(2)
@Tag(1)
public record Item(
        @Tag(1) String id,
        @Tag(2) Scope scope,
        @Tag(3) Kind origin,
        @Tag(4) long serial,
        @Tag(5) Statement statement,
        @Tag(6) Counts counts,
        @Tag(7) List<MaskedValue> subjects,
        @Tag(8) List<Fix> fixes,
        @Tag(9) List<String> rivals,
        @Tag(10) Curation curation,
        @Tag(11) List<Overlay> overlays,
        @Tag(12) List<FormerId> aliases,
        @Tag(13) List<Trial> trials,
        @Tag(14) Findings findings)
        implements Published {
    /** Format 1 has no findings. */
    public Item {
        findings = Objects.requireNonNullElse(findings, Findings.NONE);
    }

    public static Item born(String id, Scope scope, Kind origin, long serial, Statement statement, long at) {
        return new Item(
                id,
                scope,
                origin,
                serial,
                statement,
                Counts.none(at),
                List.of(),
                List.of(),
                List.of(),
                Curation.NONE,
                List.of(),
                List.of(),
                List.of(),
                Findings.NONE);
    }

    public Item withId(String changed) {
        return new Item(
                changed, scope, origin, serial, statement, counts, subjects, fixes, rivals, curation, overlays, aliases,
                trials, findings);
    }

    public Item withSerial(long changed) {
        return new Item(
                id, scope, origin, changed, statement, counts, subjects, fixes, rivals, curation, overlays, aliases,
                trials, findings);
    }

    public Item withStatement(Statement changed) {
        return new Item(
                id, scope, origin, serial, changed, counts, subjects, fixes, rivals, curation, overlays, aliases,
                trials, findings);
    }

    public Item withCounts(Counts changed) {
        return new Item(
                id, scope, origin, serial, statement, changed, subjects, fixes, rivals, curation, overlays, aliases,
                trials, findings);
    }

    public Item withSubjects(List<MaskedValue> changed) {
        return new Item(
                id, scope, origin, serial, statement, counts, changed, fixes, rivals, curation, overlays, aliases,
                trials, findings);
    }

    public Item withFixes(List<Fix> changed) {
        return new Item(
                id, scope, origin, serial, statement, counts, subjects, changed, rivals, curation, overlays, aliases,
                trials, findings);
    }

    public Item withRivals(List<String> changed) {
        return new Item(
                id, scope, origin, serial, statement, counts, subjects, fixes, changed, curation, overlays, aliases,
                trials, findings);
    }

    public Item withCuration(Curation changed) {
        return new Item(
                id, scope, origin, serial, statement, counts, subjects, fixes, rivals, changed, overlays, aliases,
                trials, findings);
    }

    public Item withOverlays(List<Overlay> changed) {
        return new Item(
                id, scope, origin, serial, statement, counts, subjects, fixes, rivals, curation, changed, aliases,
                trials, findings);
    }

    public Item withAliases(List<FormerId> changed) {
        return new Item(
                id, scope, origin, serial, statement, counts, subjects, fixes, rivals, curation, overlays, changed,
                trials, findings);
    }

    public Item withTrials(List<Trial> changed) {
        return new Item(
                id, scope, origin, serial, statement, counts, subjects, fixes, rivals, curation, overlays, aliases,
                changed, findings);
    }

    public Item withFindings(Findings changed) {
        return new Item(
                id, scope, origin, serial, statement, counts, subjects, fixes, rivals, curation, overlays, aliases,
                trials, changed);
    }

    public boolean isOperatorsLesson() {
        return origin == Kind.PATTERN && curation.isCurated();
    }

    /** The latest overlay of a type, unless an operator's word stands above dreams. */
    public @Nullable Overlay overlay(DreamOperation.Type type) {
        boolean removes = type == DreamOperation.Type.MERGE || type == DreamOperation.Type.DEPRECATE;
        if (removes && curation.vouchedFor()) {
            return null;
        }
        for (int i = overlays.size() - 1; i >= 0; i--) {
            if (overlays.get(i).type() == type) {
                return overlays.get(i);
            }
        }
        return null;
    }

    /** An operator's word stands above dreams: what they pinned, deprecated, restored or wrote is left alone. */
    public boolean dreamsMayChange() {
        return !curation.vouchedFor()
                && !curation.deprecated()
                && curation.content().isEmpty()
                && curation.fix().isEmpty();
    }
}
