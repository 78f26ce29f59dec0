package dev.halom.consolidator.learn;

import dev.halom.common.journal.DreamOperation;
import dev.halom.common.journal.Dreamed;
import dev.halom.common.memory.Counts;
import dev.halom.common.memory.DreamOutput;
import dev.halom.common.memory.Item;
import dev.halom.common.memory.Kind;
import dev.halom.common.memory.Overlay;
import dev.halom.common.memory.Statement;
import dev.halom.common.text.Lists;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Lays a dream's output over memory, or takes it off again. It changes no count of any item that runs made. */
final class DreamLearning {
    private static final int MAX_OVERLAYS = 16;
    private static final int MAX_DREAMS = 200;

    private DreamLearning() {}

    static void learn(Draft draft, Dreamed dreamed, long at) {
        Key<DreamOutput> key = Key.dream(draft.scopeKey(), dreamed.dreamId());
        DreamOutput known = draft.get(key);
        if (known == null) {
            forgetOldest(draft);
            known = new DreamOutput(
                    dreamed.scope(),
                    dreamed.dreamId(),
                    at,
                    Dreamed.Step.RECORD,
                    dreamed.operations(),
                    dreamed.generation(),
                    0,
                    List.of());
        }
        double costUsd = Math.max(known.costUsd(), dreamed.costUsd());
        draft.put(draft.totals().plusDreamCost(costUsd - known.costUsd()));
        // Steps only go forward, so one that is repeated does nothing.
        Dreamed.Step step = dreamed.step().compareTo(known.step()) > 0 ? dreamed.step() : known.step();
        List<String> touched = known.touched();
        if (step != known.step() && step == Dreamed.Step.APPLY) {
            touched = apply(draft, known, at);
        } else if (step != known.step()) {
            touched.forEach(id -> revert(draft, id, dreamed.dreamId()));
            touched = List.of();
        }
        draft.put(
                key,
                new DreamOutput(
                        known.scope(),
                        known.dreamId(),
                        known.recordedAt(),
                        step,
                        known.operations(),
                        known.generation(),
                        costUsd,
                        touched));
    }

    private static List<String> apply(Draft draft, DreamOutput output, long at) {
        Set<String> touched = new LinkedHashSet<>();
        for (DreamOperation operation : output.operations()) {
            Item item = operation.type() == DreamOperation.Type.ADD
                    ? added(draft, operation, at)
                    : Lineage.resolve(draft, operation.itemId());
            Item into =
                    operation.type() == DreamOperation.Type.MERGE ? Lineage.resolve(draft, operation.intoId()) : null;
            boolean mergeIsVoid = operation.type() == DreamOperation.Type.MERGE
                    && (into == null || item == null || into.id().equals(item.id()));
            if (item != null
                    && !mergeIsVoid
                    && !item.curation().pinned()
                    && !item.curation().deprecated()) {
                Overlay overlay = new Overlay(
                        output.dreamId(), operation.type(), operation.text(), into == null ? "" : into.id());
                draft.put(item.withOverlays(Lists.plusLatest(item.overlays(), overlay, MAX_OVERLAYS)));
                Lineage.inherit(draft, item.id(), operation.formerIds());
                touched.add(item.id());
            }
        }
        return List.copyOf(touched);
    }

    /** A new pattern stands on the runs that it cites, and ranks with the best item that it cites. */
    private static Item added(Draft draft, DreamOperation operation, long at) {
        Item existing = draft.item(operation.itemId());
        if (existing != null) {
            return existing;
        }
        Item item = draft.itemOrBorn(operation.itemId(), Kind.PATTERN, Statement.ofWords(operation.text(), ""), at);
        Set<String> runIds = new LinkedHashSet<>(operation.citedRuns());
        double score = Math.max(1, runIds.size());
        long runs = 0;
        for (String id : operation.citedItems()) {
            Item cited = Lineage.resolve(draft, id);
            if (cited != null) {
                score = Math.max(
                        score, cited.counts().score().valueAt(at, draft.rules().scoreHalfLifeMillis()));
                runs = Math.max(runs, cited.counts().runs());
                cited.counts().evidence().forEach(sighting -> runIds.add(sighting.runId()));
            }
        }
        Counts counts = item.counts().plusRuns(Math.max(runs, runIds.size()), 0).plusScore(score, at, draft.rules());
        for (String runId : runIds) {
            counts = counts.citing(runId, at);
        }
        draft.put(item.withCounts(counts));
        return item.withCounts(counts);
    }

    private static void revert(Draft draft, String id, String dreamId) {
        Item item = draft.item(id);
        if (item == null) {
            return;
        }
        Item rest = item.withOverlays(
                Lists.without(item.overlays(), overlay -> overlay.dreamId().equals(dreamId)));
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
        Collection<DreamOutput> outputs = draft.scan(DreamOutput.prefix(draft.scopeKey()), DreamOutput.class)
                .values();
        if (outputs.size() >= MAX_DREAMS) {
            draft.delete(DreamOutput.key(
                    draft.scopeKey(),
                    Collections.min(outputs, Comparator.comparingLong(DreamOutput::recordedAt))
                            .dreamId()));
        }
    }
}
