package dev.halom.operations.erasure;

import dev.halom.formats.event.Failure;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.item.Findings;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Mute;
import dev.halom.formats.item.Overlay;
import dev.halom.formats.item.Rules;
import dev.halom.formats.journal.Folded;
import dev.halom.formats.journal.Summary;
import dev.halom.formats.journal.TextWalk;
import dev.halom.formats.util.Lists;
import dev.halom.memory.learn.DreamedCounts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes a target out of one pass over a folded history. The runs are gone, so counts stay as they are. What can still
 * go is a text, a task type, an open run, and what a dream made of a run that it cites.
 */
final class SummaryEraser {
    private record Operation(String dreamId, DreamOperation.Type type, String itemId) {}

    private final Target target;
    private final RecordEraser eraser;
    private final Rules rules;
    private final Set<String> lostItems;
    private final Set<String> lostFamilies;
    private final Set<Operation> removedOperations = new HashSet<>();

    /**
     * @param lostItems those whose summaries go whole
     * @param lostFamilies those of which no summary is left
     */
    SummaryEraser(Target target, Rules rules, Set<String> lostItems, Set<String> lostFamilies) {
        this.target = target;
        this.eraser = new RecordEraser(target);
        this.rules = rules;
        this.lostItems = new HashSet<>(lostItems);
        this.lostFamilies = new HashSet<>(lostFamilies);
    }

    /** Null for nothing. A task type's summaries must come in their order. */
    @Nullable
    Folded rest(Folded folded, Consumer<DreamOperation> removed) {
        Summary old = folded.summary();
        Summary rest = old;
        if (target.coversScope(folded.scope())) {
            rest = null;
        } else if (old instanceof Summary.OfItem of) {
            rest = rest(of);
        } else if (old instanceof Summary.OfCuration of) {
            rest = lostFamilies.contains(ItemIds.family(of.itemId())) ? null : blanked(of, folded.scope());
        } else if (old instanceof Summary.OfOpenRun of) {
            rest = target.coversRun(folded.scope(), of.run().id())
                    ? null
                    : TextWalk.without(of, eraser.erased(folded.namespace()));
        } else if (old instanceof Summary.OfTaskType of) {
            rest = of.record() instanceof DreamOutput dream
                    ? new Summary.OfTaskType(rest(dream, removed))
                    : whole(of, folded.scope());
        }
        return rest == null ? null : folded.with(rest);
    }

    private @Nullable Summary rest(Summary.OfItem of) {
        Item old = of.item();
        Scope scope = old.scope();
        List<String> ids = RecordParts.idsOf(of);
        Item item = DreamedCounts.without(old, overlay -> isErased(overlay, ids, scope), rules);
        boolean wasOnlyDreamed = old.overlay(DreamOperation.Type.ADD) != null
                && old.counts().importedRuns() == 0
                && old.curation().latest(Curation.Action.ADD) == null;
        if (wasOnlyDreamed && item.overlay(DreamOperation.Type.ADD) == null) {
            return null;
        }
        Findings findings = item.findings();
        Mute mute = findings.mute();
        // A name may be spread over several of a wording's values.
        findings = findings.withMute(mute == null ? null : blanked(mute, scope))
                .withWordings(Lists.without(
                        findings.wordings(), wording -> target.isIn(scope.namespace(), wording.text(rules))));
        Item rest = whole(item.withCuration(blanked(item.curation(), scope)).withFindings(findings), scope);
        Failure example = of.example();
        return rest == null || tookEveryRun(old, rest)
                ? null
                : new Summary.OfItem(rest, of.formerIds(), example == null ? null : whole(example, scope));
    }

    /** An item goes if each of its runs had a value that is erased, as it would had they not been folded. */
    private static boolean tookEveryRun(Item old, Item rest) {
        return Lists.without(old.subjects(), rest.subjects()::contains).stream()
                .anyMatch(value -> value.runs() >= old.counts().allRuns());
    }

    private boolean isErased(Overlay overlay, List<String> itemIds, Scope scope) {
        return overlay.runs().stream().anyMatch(run -> target.coversRun(scope, run))
                || itemIds.stream()
                        .anyMatch(
                                id -> removedOperations.contains(new Operation(overlay.dreamId(), overlay.type(), id)));
    }

    private DreamOutput rest(DreamOutput dream, Consumer<DreamOperation> removed) {
        Scope scope = dream.scope();
        List<DreamOperation> operations = new ArrayList<>();
        List<DreamOutput.Effect> effects = new ArrayList<>();
        for (int i = 0; i < dream.operations().size(); i++) {
            DreamOperation operation = dream.operations().get(i);
            if (TextWalk.anyMatch(operation, eraser.erased(scope.namespace()))
                    || operation.citedRuns().stream().anyMatch(run -> target.coversRun(scope, run))
                    || operation.itemIds().stream().anyMatch(lostItems::contains)) {
                removed.accept(operation);
                removedOperations.add(new Operation(dream.dreamId(), operation.type(), operation.itemId()));
                if (operation.type() == DreamOperation.Type.ADD) {
                    lostItems.add(operation.itemId());
                    lostFamilies.add(ItemIds.family(operation.itemId()));
                }
            } else {
                operations.add(operation);
                effects.add(blanked(dream.effects().get(i), scope));
            }
        }
        return new DreamOutput(
                scope,
                dream.dreamId(),
                dream.recordedAt(),
                dream.step(),
                operations,
                effects,
                dream.generation(),
                dream.costUsd(),
                dream.touched());
    }

    /** Without the entries that hold the target, or null if it is in the value's own texts. */
    private <T> @Nullable T whole(T value, Scope scope) {
        List<T> rest = TextWalk.without(List.of(value), eraser.erased(scope.namespace()));
        return rest.isEmpty() ? null : rest.get(0);
    }

    private <T> T blanked(T value, Scope scope) {
        BiPredicate<TextWalk.Field, String> erased = eraser.erased(scope.namespace());
        return TextWalk.mapped(value, (field, text) -> erased.test(field, text) ? "" : text);
    }
}
