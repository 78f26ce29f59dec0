package dev.halom.dreams.engine;

import dev.halom.dreams.ledger.Allowance;
import dev.halom.formats.id.Kind;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.MaskedValue;
import dev.halom.formats.item.Overlay;
import dev.halom.formats.journal.Digest;
import dev.halom.formats.util.Lists;
import dev.halom.formats.util.Texts;
import dev.halom.memory.lesson.Lesson;
import dev.halom.memory.lesson.Quoting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Dreams with no model: merges near-duplicates, and notes causes that other task types have too. */
public final class RulesEngine implements Engine {
    /** Every pair is compared, so only the best items are. */
    private static final int MAX_COMPARED = 3_000;

    private static final int MAX_NAMED = 5;

    private record Candidate(Item item, ComparableText text, ComparableText signature) {
        static Candidate of(Item item) {
            return new Candidate(
                    item,
                    ComparableText.of(item.statement().text()),
                    ComparableText.of(item.statement().signature()));
        }

        /** Compares signatures too, because they hold codes and fingerprints that the text may not show. */
        boolean isNear(Candidate other) {
            return item.origin() == other.item.origin()
                    && item.statement().tool().equals(other.item.statement().tool())
                    && item.statement().feedback() == other.item.statement().feedback()
                    && text.isNear(other.text)
                    && signature.agreesWith(other.signature)
                    && !item.rivals().contains(other.item.id());
        }
    }

    @Override
    public boolean reads(Digest digest) {
        return false;
    }

    @Override
    public String idleReason(DreamInput input) {
        return input.items().isEmpty() ? "this task type has no items" : "";
    }

    @Override
    public Estimate estimate(DreamInput input, Allowance allowance) {
        return Estimate.FREE;
    }

    @Override
    public Proposal dream(DreamInput input, DreamBudget budget) {
        List<Item> active = input.active();
        List<DreamOperation> operations = merges(input, active);
        Set<String> mergedAway = operations.stream()
                .filter(operation -> operation.type() == DreamOperation.Type.MERGE)
                .map(DreamOperation::itemId)
                .collect(Collectors.toSet());
        Map<String, Set<String>> elsewhere = input.elsewhere().get();
        for (Item item : active) {
            if (elsewhere.containsKey(item.id()) && !mergedAway.contains(item.id()) && item.dreamsMayChange()) {
                String note = note(elsewhere.get(item.id()));
                Overlay known = item.overlay(DreamOperation.Type.NOTE);
                if (known == null || !known.text().equals(note)) {
                    operations.add(operation(DreamOperation.Type.NOTE, item, note, "", item));
                }
            }
        }
        return Proposal.of(operations.subList(0, Math.min(operations.size(), OperationValidator.MAX_OPERATIONS)));
    }

    /** An item joins a group only if it is near every member, those of earlier dreams too, so no chain can form. */
    private static List<DreamOperation> merges(DreamInput input, List<Item> active) {
        Map<String, List<Candidate>> members = new HashMap<>();
        for (Item item : input.items()) {
            Overlay merged = item.overlay(DreamOperation.Type.MERGE);
            if (merged != null) {
                members.computeIfAbsent(merged.intoId(), id -> new ArrayList<>())
                        .add(Candidate.of(item));
            }
        }
        List<Candidate> heads = new ArrayList<>();
        Set<String> givenFix = new HashSet<>();
        List<DreamOperation> operations = new ArrayList<>();
        Predicate<Item> stays = item -> members.containsKey(item.id()) || !item.dreamsMayChange();
        List<Item> compared = active.stream()
                .filter(item -> item.overlay(DreamOperation.Type.MERGE) == null)
                .limit(MAX_COMPARED)
                .sorted(Comparator.comparing((Item item) -> !stays.test(item))
                        .thenComparingDouble(item -> -item.counts().allRuns()))
                .toList();
        for (Item item : compared) {
            Candidate candidate = Candidate.of(item);
            Candidate head = stays.test(item)
                    ? null
                    : Lists.find(
                            heads,
                            each -> each.isNear(candidate)
                                    && members.getOrDefault(each.item().id(), List.of()).stream()
                                            .allMatch(candidate::isNear));
            List<DreamOperation> merge = head == null ? List.of() : merge(input, item, head.item(), givenFix);
            if (head == null || merge.isEmpty()) {
                heads.add(candidate);
            } else {
                members.computeIfAbsent(head.item().id(), id -> new ArrayList<>())
                        .add(candidate);
                operations.addAll(merge);
            }
        }
        return operations;
    }

    /** The fix moves to the item that stays. Nothing is merged where that would lose a fix or a proven decision. */
    private static List<DreamOperation> merge(DreamInput input, Item item, Item into, Set<String> givenFix) {
        Lesson own = input.renderer().lesson(item);
        Lesson head = input.renderer().lesson(into);
        if (item.origin() == Kind.DECISION && own.kind() == Kind.PATTERN && head.kind() != Kind.PATTERN) {
            return List.of();
        }
        DreamOperation merge = operation(DreamOperation.Type.MERGE, item, "nearly the same words", into.id(), item);
        String fix = own.fix();
        if (fix == null || head.fix() != null || givenFix.contains(into.id())) {
            return List.of(merge);
        }
        // A fix belongs to the value that it was seen with.
        if (hasSubject(item) || hasSubject(into) || !into.dreamsMayChange()) {
            return List.of();
        }
        givenFix.add(into.id());
        return List.of(
                operation(DreamOperation.Type.FIX, into, Quoting.wholeWords(fix, DreamedText.MAX_CHARS), "", item),
                merge);
    }

    private static boolean hasSubject(Item item) {
        return item.subjects().stream().anyMatch(subject -> subject.hash() != MaskedValue.NONE);
    }

    private static String note(Set<String> taskTypes) {
        String names = taskTypes.stream().sorted().limit(MAX_NAMED).collect(Collectors.joining(", "));
        return Texts.shorten(
                "The same cause recurs in " + names
                        + (taskTypes.size() > MAX_NAMED ? " and " + (taskTypes.size() - MAX_NAMED) + " more" : ""),
                DreamedText.MAX_CHARS);
    }

    private static DreamOperation operation(
            DreamOperation.Type type, Item item, String text, String intoId, Item source) {
        return new DreamOperation(
                type,
                item.id(),
                List.of(),
                text,
                intoId,
                intoId.isEmpty() ? List.of(source.id()) : List.of(source.id(), intoId),
                source.counts().runIds());
    }
}
