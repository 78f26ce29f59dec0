package dev.halom.operations.erasure;

import dev.halom.formats.event.Run;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.journal.Authored;
import dev.halom.formats.journal.Change;
import dev.halom.formats.journal.Curated;
import dev.halom.formats.journal.Digest;
import dev.halom.formats.journal.Dreamed;
import dev.halom.formats.journal.Folded;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.TextWalk;
import dev.halom.formats.util.Lists;
import dev.halom.operations.replay.JournalFilter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One pass over a history that leaves out a target, and what dreams and operators made of it. */
final class Filter implements JournalFilter {
    private final Set<String> erasedDigests = new HashSet<>();
    private final ErasureIndex index;
    private final Target target;
    private final Removals removals;
    private final SummaryEraser summaries;

    /** Items that erased data counted towards, and that nothing kept has counted towards so far. */
    private final Set<String> unborn;

    private final Set<String> touchedFamilies = new HashSet<>();
    private final Map<String, String> survivorByFamily = new HashMap<>();

    /** Curation waits here for its item's first kept occurrence, and goes with the item if none comes. */
    private final Map<String, List<JournalRecord>> waiting = new HashMap<>();

    private boolean missedSome;

    Filter(ErasureIndex index) {
        this(index, new Removals(index.target()));
    }

    private Filter(ErasureIndex index, Removals removals) {
        this.removals = removals;
        this.summaries = index.summaryEraser();
        this.index = index;
        this.target = index.target();
        this.unborn = new HashSet<>(index.touchedIds());
        unborn.forEach(id -> touchedFamilies.add(ItemIds.family(id)));
    }

    /** Finds out what a pass would remove, without reading the journal again. Call it once for an index. */
    static Filter dryRun(ErasureIndex index, History history) {
        Filter filter = new Filter(index, index.removals());
        index.outline().replay(filter::apply, filter::releaseWaiting);
        history.digests(digest -> filter.keeps(digest.key(), digest));
        filter.waiting.values().forEach(records -> records.forEach(record -> filter.removals.record(record.change())));
        return filter;
    }

    Removed removed() {
        return removals.total(
                id -> index.isAddressed(id) ? unborn.contains(id) : !removals.seemsKept(id), index.scopes());
    }

    /** The starts of the ids of the items that lose something. */
    List<String> affectedPrefixes() {
        return removals.prefixes();
    }

    /** Whether it kept an event of one of the target's subjects, of whose run the index did not know. */
    boolean missedSome() {
        return missedSome;
    }

    @Override
    public boolean keeps(String digestKey, @Nullable Digest digest) {
        if (digest == null) {
            Scope scope = index.scope(ItemIds.scopeKey(digestKey));
            return scope != null && !target.coversRun(scope, digestKey.substring(Scope.KEY_CHARS + 1));
        }
        if (digest.text().isEmpty() && erasedDigests.contains(digest.runKey())) {
            // The session itself holds what was erased from the text, and a dream could have it read.
            return false;
        }
        boolean taken = index.eraser().takes(digest);
        if (taken) {
            removals.digest(digest);
            erasedDigests.add(digest.runKey());
        }
        return !taken;
    }

    @Override
    public List<JournalRecord> apply(JournalRecord record) {
        Change change = record.change();
        Change rest = rest(change);
        removals.note(change, rest);
        if (rest == null) {
            return List.of();
        }
        Run run = RecordParts.runOf(rest);
        missedSome |= run != null && target.misses(run);
        JournalRecord kept = new JournalRecord(record.source(), record.receivedAt(), rest);
        if (rest instanceof Curated curated) {
            return readdressed(kept, curated);
        }
        List<JournalRecord> records = new ArrayList<>(List.of(kept));
        idsCountedBy(rest).forEach(id -> records.addAll(releaseWaiting(id)));
        return records;
    }

    private @Nullable Change rest(Change change) {
        if (change instanceof Curated curated) {
            return rest(curated);
        }
        if (change instanceof Authored authored) {
            return rest(authored);
        }
        if (change instanceof Folded folded) {
            Folded rest = summaries.rest(folded, removals::dreamOperation);
            if (rest == null) {
                RecordParts.itemsOf(folded).forEach(this::markUnborn);
            }
            return rest;
        }
        return change instanceof Dreamed dreamed
                ? rest(dreamed)
                : index.eraser().rest(change);
    }

    private @Nullable Curated rest(Curated old) {
        Scope scope = index.scope(old.scopeKey());
        if (target.coversScope(new Scope(old.namespace(), "")) || (scope != null && target.coversScope(scope))) {
            return null;
        }
        Curated rest = withoutErasedWords(old);

        if (rest.equals(old)) {
            return old;
        }
        removals.item(old.itemId());
        return old.action() == Curation.Action.EDIT
                        && rest.content().isEmpty()
                        && rest.fix().isEmpty()
                        && !old.terms().removesFix()
                        && !old.terms().resets()
                ? null
                : rest;
    }

    private @Nullable Authored rest(Authored old) {
        Authored rest = withoutErasedWords(old);
        if (target.coversScope(old.scope()) || !rest.content().equals(old.content())) {
            markUnborn(RecordParts.ids(old.id(), old.formerIds()));
            return null;
        }
        return rest;
    }

    /** An operator's change without the texts that hold or quote what is erased. */
    private <T extends Change> T withoutErasedWords(T change) {
        return TextWalk.without(
                change,
                index.eraser()
                        .erased(change.namespace())
                        .or((field, text) ->
                                RecordEraser.isContent(field) && index.quotes().inCuration(change.scopeKey(), text)));
    }

    private @Nullable Dreamed rest(Dreamed old) {
        List<DreamOperation> operations = new ArrayList<>();
        for (DreamOperation operation : old.operations()) {
            if (isKept(old, operation)) {
                operations.add(operation);
                continue;
            }
            removals.dreamOperation(operation);
            if (operation.type() == DreamOperation.Type.ADD) {
                markUnborn(RecordParts.ids(operation.itemId(), operation.formerIds()));
            }
        }
        return target.coversScope(old.scope())
                ? null
                : new Dreamed(old.scope(), old.dreamId(), old.step(), operations, old.costUsd(), old.generation());
    }

    private boolean isKept(Dreamed dream, DreamOperation operation) {
        String actedOn = operation.type() == DreamOperation.Type.ADD ? "" : operation.itemId();
        return index.sawDream(dream.dreamId())
                && !target.coversScope(dream.scope())
                && !TextWalk.anyMatch(operation, index.eraser().erased(dream.namespace()))
                && !index.quotes().inDream(dream.scopeKey(), operation.text())
                && operation.citedRuns().stream().noneMatch(run -> target.coversRun(dream.scope(), run))
                && Stream.concat(Stream.of(actedOn, operation.intoId()), operation.citedItems().stream())
                        .noneMatch(unborn::contains);
    }

    private void markUnborn(List<String> ids) {
        for (String id : Lists.without(ids, each -> !ItemIds.isWellFormed(each))) {
            if (!survivorByFamily.containsKey(ItemIds.family(id))) {
                unborn.add(id);
                touchedFamilies.add(ItemIds.family(id));
            }
        }
    }

    private static List<String> idsCountedBy(Change change) {
        Stream<List<String>> items = change instanceof Dreamed dreamed
                ? dreamed.operations().stream()
                        .filter(operation -> operation.type() == DreamOperation.Type.ADD)
                        .map(operation -> RecordParts.ids(operation.itemId(), operation.formerIds()))
                : RecordParts.itemsOf(change).stream();
        return items.flatMap(List::stream).toList();
    }

    private List<JournalRecord> releaseWaiting(String bornId) {
        String family = ItemIds.family(bornId);
        if (!touchedFamilies.contains(family)) {
            return List.of();
        }
        unborn.remove(bornId);
        survivorByFamily.putIfAbsent(family, bornId);
        return Objects.requireNonNullElse(waiting.remove(family), List.<JournalRecord>of()).stream()
                .flatMap(record -> readdressed(record, (Curated) record.change()).stream())
                .toList();
    }

    /** Curation reaches a whole family, so it is addressed to a member that is still there. */
    private List<JournalRecord> readdressed(JournalRecord record, Curated old) {
        String family = ItemIds.family(old.itemId());
        if (!touchedFamilies.contains(family)) {
            return List.of(record);
        }
        // A word for one tool waits for that tool's own item.
        String own = unborn.contains(old.itemId()) ? null : old.itemId();
        String survivor = old.terms().thisToolOnly() ? own : survivorByFamily.get(family);
        if (survivor == null) {
            waiting.computeIfAbsent(family, first -> new ArrayList<>()).add(record);
            return List.of();
        }
        return List.of(new JournalRecord(
                record.source(),
                record.receivedAt(),
                new Curated(
                        old.namespace(),
                        survivor,
                        old.action(),
                        old.content(),
                        old.fix(),
                        old.by(),
                        old.reason(),
                        old.generation(),
                        old.terms())));
    }
}
