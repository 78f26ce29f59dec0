package dev.halom.memory.learn;

import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Kind;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Overlay;
import dev.halom.formats.item.Statement;
import dev.halom.formats.journal.Dreamed;
import dev.halom.formats.util.Lists;
import dev.halom.memory.lesson.ItemSet;
import dev.halom.memory.lesson.LessonRenderer;
import dev.halom.text.redaction.Redactor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays a dream's output over memory, or takes it off again. It changes no count of any item that runs made. */
final class DreamLearning {
    /** Of each type, so that many notes or rewordings never push out a merge. */
    private static final int MAX_OVERLAYS = 8;

    private DreamLearning() {}

    static void learn(Draft draft, Dreamed dreamed, long at) {
        Key<DreamOutput> key = Key.dream(draft.scopeKey(), dreamed.dreamId());
        DreamOutput known = draft.get(key);
        boolean isNew = known == null;
        if (known == null) {
            forgetOldest(draft);
            known = new DreamOutput(
                    dreamed.scope(),
                    dreamed.dreamId(),
                    at,
                    DreamOutput.Step.RECORD,
                    dreamed.operations(),
                    List.of(),
                    dreamed.generation(),
                    0,
                    List.of());
        }
        double costUsd = Math.max(known.costUsd(), dreamed.costUsd());
        draft.put(draft.totals().plusDreamCost(costUsd - known.costUsd()));
        // Steps only go forward, so one that is repeated does nothing.
        DreamOutput.Step step = dreamed.step().compareTo(known.step()) > 0 ? dreamed.step() : known.step();
        List<DreamOutput.Effect> effects = known.effects();
        Set<String> touched = new LinkedHashSet<>(known.touched());
        if (step != known.step() && step == DreamOutput.Step.APPLY) {
            effects = apply(draft, known, at, touched);
        } else if (isNew) {
            // Tried on a draft that is thrown away.
            effects = apply(
                    new Draft(draft, draft.rules(), draft.scopeKey(), draft.totals()), known, at, new HashSet<>());
        } else if (step != known.step()) {
            touched.forEach(id -> revert(draft, id, dreamed.dreamId()));
            touched.clear();
        }
        draft.put(
                key,
                new DreamOutput(
                        known.scope(),
                        known.dreamId(),
                        known.recordedAt(),
                        step,
                        known.operations(),
                        effects,
                        known.generation(),
                        costUsd,
                        List.copyOf(touched)));
    }

    private static List<DreamOutput.Effect> apply(Draft draft, DreamOutput output, long at, Set<String> touched) {
        Set<String> standIns = standIns(draft, output.operations());
        List<DreamOutput.Effect> effects = new ArrayList<>();
        for (DreamOperation operation : output.operations()) {
            DreamOperation.Type type = operation.type();
            Item item = type == DreamOperation.Type.ADD
                    ? draft.itemOrBorn(operation.itemId(), Kind.PATTERN, Statement.ofWords(operation.text(), ""), at)
                    : Lineage.resolve(draft, operation.itemId());
            if (item == null) {
                effects.add(new DreamOutput.Effect("", "", "the item is gone"));
                continue;
            }
            Item into = type == DreamOperation.Type.MERGE ? Lineage.resolve(draft, operation.intoId()) : null;
            String before = type == DreamOperation.Type.ADD && item.overlay(type) == null ? "" : line(draft, item, at);
            if (!item.dreamsMayChange()) {
                effects.add(new DreamOutput.Effect(before, "", "an operator has curated the item"));
            } else if (type == DreamOperation.Type.MERGE && (!canStandIn(into, item) || standIns.contains(item.id()))) {
                effects.add(new DreamOutput.Effect(before, "", "one of the items has been merged or dropped"));
            } else {
                Overlay overlay = type == DreamOperation.Type.ADD
                        ? DreamedCounts.overlay(draft, item, output.dreamId(), operation, at)
                        : new Overlay(
                                output.dreamId(),
                                type,
                                operation.text(),
                                into == null ? "" : into.id(),
                                at,
                                List.of(),
                                operation.grounds());
                Item changed =
                        overlaid(item, overlay).withCounts(DreamedCounts.plus(item.counts(), overlay, draft.rules()));
                draft.put(changed);
                Lineage.inherit(draft, item.id(), operation.formerIds());
                touched.add(item.id());
                if (into != null) {
                    standIns.add(into.id());
                }
                String after =
                        type == DreamOperation.Type.DEPRECATE ? "" : line(draft, into == null ? changed : into, at);
                effects.add(new DreamOutput.Effect(before, after, ""));
            }
        }
        return Prospects.told(draft, output.operations(), effects, at);
    }

    /** Memory may have moved since the dream looked, above all if it was held, and merges must still not chain. */
    private static Set<String> standIns(Draft draft, List<DreamOperation> operations) {
        Set<String> ids = new HashSet<>();
        if (operations.stream().anyMatch(operation -> operation.type() == DreamOperation.Type.MERGE)) {
            draft.scan(ItemIds.prefix(draft.scopeKey()), Item.class, (id, item) -> {
                Overlay merged = item.overlay(DreamOperation.Type.MERGE);
                if (merged != null) {
                    ids.add(merged.intoId());
                }
            });
        }
        return ids;
    }

    private static boolean canStandIn(@Nullable Item into, Item item) {
        return into != null
                && !into.id().equals(item.id())
                && !into.curation().deprecated()
                && into.overlay(DreamOperation.Type.MERGE) == null
                && into.overlay(DreamOperation.Type.DEPRECATE) == null;
    }

    private static Item overlaid(Item item, Overlay overlay) {
        List<Overlay> overlays = new ArrayList<>(item.overlays());
        List<Overlay> alike = Lists.without(overlays, each -> each.type() != overlay.type());
        if (alike.size() >= MAX_OVERLAYS) {
            overlays.remove(alike.get(0));
        }
        return item.withOverlays(Lists.plus(overlays, overlay));
    }

    private static String line(Draft draft, Item item, long at) {
        List<Item> rivals = item.rivals().stream()
                .flatMap(id -> Stream.ofNullable(draft.item(id)))
                .toList();
        return new LessonRenderer(
                        new ItemSet(draft.rules(), draft.totals(), rivals, draft),
                        draft.rules(),
                        Redactor.standard(),
                        at)
                .lesson(item)
                .content();
    }

    private static void revert(Draft draft, String id, String dreamId) {
        // A folded dream knows its items by the ids that they had then.
        Item item = Lineage.resolve(draft, id);
        if (item == null) {
            return;
        }
        Item rest = DreamedCounts.without(item, overlay -> overlay.dreamId().equals(dreamId), draft.rules());
        boolean wasOnlyDreamed =
                item.overlay(DreamOperation.Type.ADD) != null && item.counts().importedRuns() == 0;
        if (wasOnlyDreamed
                && rest.overlay(DreamOperation.Type.ADD) == null
                && !item.curation().isCurated()) {
            draft.remove(item);
        } else {
            draft.put(rest);
        }
    }

    private static void forgetOldest(Draft draft) {
        Map<String, Long> recordedAt = new TreeMap<>();
        draft.scan(
                DreamOutput.prefix(draft.scopeKey()),
                DreamOutput.class,
                (name, output) -> recordedAt.put(name, output.recordedAt()));
        if (recordedAt.size() >= DreamOutput.MAX_PER_SCOPE) {
            draft.delete(Collections.min(recordedAt.entrySet(), Map.Entry.comparingByValue())
                    .getKey());
        }
    }
}
