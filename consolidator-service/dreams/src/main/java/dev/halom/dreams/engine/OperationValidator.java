package dev.halom.dreams.engine;

import dev.halom.dreams.ledger.Dream;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Kind;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.Grounds;
import dev.halom.formats.item.Item;
import dev.halom.formats.json.Json;
import dev.halom.formats.util.HalomException;
import dev.halom.formats.util.Lists;
import dev.halom.memory.intake.Cleaner;
import dev.halom.memory.lesson.Standing;
import dev.halom.text.redaction.Redactor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks and redacts what a model proposed. Each operation is kept, held for approval, or dropped with a reason. */
public final class OperationValidator {
    /** With {@link #MAX_BYTES}, this keeps a dream's output within one Kafka record. */
    public static final int MAX_OPERATIONS = 100;

    private static final int MAX_BYTES = 400_000;
    private static final int MAX_CITED_ITEMS = 5;
    private static final int MAX_RUNS_IN_VIEW = 5;

    /** Ends the check of one operation. Its message is stored in the ledger. */
    private static final class Refusal extends HalomException {
        /** Whether the model broke the rules of the answer, as against giving an answer that Halom will not take. */
        final boolean invalid;

        Refusal(String reason, boolean invalid) {
            super(reason);
            this.invalid = invalid;
        }
    }

    /** @param target null for a lesson that is added or confirmed */
    private record Checked(
            DreamOperation operation, @Nullable Item target, List<PastRun> runs) {}

    private final DreamInput input;
    private final Shown shown;
    private final Cleaner cleaner;
    private final Set<String> mergeTargets;
    private final Set<String> removed = new HashSet<>();

    /** The items that a dropped operation would have reworded, fixed or replaced. */
    private final Set<String> unmended = new HashSet<>();

    private final NavigableMap<Integer, Checked> checked = new TreeMap<>();
    private final List<Dream.Dropped> dropped = new ArrayList<>();
    private int invalid;
    private long bytes;

    private OperationValidator(DreamInput input, Shown shown, Redactor redactor) {
        this.input = input;
        this.shown = shown;
        this.cleaner = new Cleaner(redactor);
        this.mergeTargets = new HashSet<>(input.mergeTargets());
    }

    /** Throws {@link DreamEndedException} if every operation is invalid, so that the next dream reads the same runs. */
    public static Engine.Proposal of(List<Suggestion> suggestions, DreamInput input, Shown shown, Redactor redactor) {
        OperationValidator validator = new OperationValidator(input, shown, redactor);
        int count = Math.min(suggestions.size(), MAX_OPERATIONS);
        // A removal may depend on another operation, so removals are checked last.
        IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparing(i -> suggestions.get(i).removes()))
                .forEach(i -> validator.consider(i + 1, suggestions.get(i)));
        if (count < suggestions.size()) {
            validator.dropped.add(new Dream.Dropped(
                    count + 1, "", "", "is past the limit of " + MAX_OPERATIONS + " operations, as are all after it"));
        }
        validator.dropped.sort(Comparator.comparingInt(Dream.Dropped::place));
        if (count > 0 && validator.invalid == count) {
            throw DreamEndedException.failed("no operation of the output is valid; the first "
                            + validator.dropped.get(0).reason())
                    .dropping(validator.dropped);
        }
        return validator.proposal();
    }

    private void consider(int place, Suggestion suggestion) {
        try {
            Suggestion.Type type = suggestion.type();
            if (type == null || !suggestion.fault().isEmpty()) {
                throw new Refusal(suggestion.fault(), true);
            }
            check(place, type, suggestion);
        } catch (Refusal refusal) {
            Item item = suggestion.type() == Suggestion.Type.ADD ? null : shown.item(suggestion.item());
            invalid += refusal.invalid ? 1 : 0;
            dropped.add(new Dream.Dropped(
                    place,
                    suggestion.type() == null ? "" : Json.name(suggestion.type()),
                    item == null ? "" : item.id(),
                    String.valueOf(refusal.getMessage())));
            if (!suggestion.removes()) {
                (item == null ? suggestion.cites().stream().map(shown::item) : Stream.of(item))
                        .filter(Objects::nonNull)
                        .forEach(each -> unmended.add(each.id()));
            }
        }
    }

    private void check(int place, Suggestion.Type type, Suggestion suggestion) {
        List<PastRun> runs = new ArrayList<>();
        Set<String> items = new LinkedHashSet<>();
        for (String name : suggestion.cites()) {
            PastRun run = shown.run(name);
            if (run != null) {
                runs.add(run);
            } else {
                items.add(named(name, "cites a run or an item that it was not shown")
                        .id());
            }
        }
        require(
                type == Suggestion.Type.MERGE
                        || shown.uncitable()
                        || !suggestion.cites().isEmpty(),
                "cites no item and no run");
        String text = DreamedText.of(
                suggestion.text(),
                type == Suggestion.Type.FIX ? DreamedText.MAX_FIX_CHARS : DreamedText.MAX_CHARS,
                cleaner);
        require(
                type == Suggestion.Type.MERGE
                        || type == Suggestion.Type.CONFIRM
                        || text.codePoints().anyMatch(Character::isLetter),
                "has no text");
        Item item =
                type == Suggestion.Type.ADD ? null : named(suggestion.item(), "names an item that it was not shown");
        allow(
                suggestion.removes()
                        || type == Suggestion.Type.CONFIRM
                        || !DreamedText.isUnsafe(
                                text, item == null ? "" : item.statement().text()),
                "gives unsafe advice, which switches off a check or destroys data");
        allow(bytes < MAX_BYTES, "does not fit the size limit of a dream's output");
        if (item == null) {
            add(place, text, items, runs);
            return;
        }
        allow(item.dreamsMayChange(), "changes an item that an operator has curated");
        if (type == Suggestion.Type.CONFIRM) {
            confirm(place, item, runs);
            return;
        }
        String intoId = type == Suggestion.Type.MERGE
                ? named(suggestion.into(), "merges into an item that it was not shown")
                        .id()
                : "";
        if (suggestion.removes()) {
            checkRemoval(item, intoId.isEmpty() ? null : shown.item(intoId));
        }
        List<PastRun> backing = Backing.ordered(runs);
        Grounds grounds = type == Suggestion.Type.FIX
                ? Backing.ofFix(item, text, backing, input.renderer())
                : Backing.ofLesson(backing);
        keep(
                place,
                new Checked(
                        operation(
                                type.stored,
                                item.id(),
                                text,
                                intoId,
                                intoId.isEmpty() ? items : List.of(item.id(), intoId),
                                backing,
                                grounds),
                        item,
                        backing));
    }

    /** A paraphrase confirms the lesson that is there. A plain decision is not served, so a lesson may repeat one. */
    private void add(int place, String text, Set<String> items, List<PastRun> runs) {
        Item same = null;
        for (Item item : input.items()) {
            Standing standing = input.renderer().standing(item);
            boolean deprecated = standing.status() == Standing.Status.DEPRECATED;
            if ((deprecated || standing.kind() == Kind.PATTERN) && repeats(text, item)) {
                allow(!deprecated, "repeats a lesson that was deprecated");
                same = same == null ? item : same;
            }
        }
        if (same != null) {
            allow(DreamInput.isDreamed(same) && same.dreamsMayChange(), "repeats a lesson that memory has");
            confirm(place, same, runs);
        } else {
            lesson(place, text, items, runs);
        }
    }

    private boolean repeats(String text, Item item) {
        return !item.statement().verbatim()
                ? ComparableText.of(text)
                                .isNear(ComparableText.of(item.statement().text()))
                        || ComparableText.of(text).isNear(ComparableText.of(input.line(item)))
                : Paraphrase.isOf(text, item.statement().text()) || Paraphrase.isOf(text, input.line(item));
    }

    /** It cites the lesson too, so that an erasure which takes the lesson takes this copy of its words. */
    private void confirm(int place, Item lesson, List<PastRun> runs) {
        allow(DreamInput.isDreamed(lesson), "confirms an item that no dream wrote; such an item counts its own runs");
        allow(!runs.isEmpty(), "repeats a lesson, and cites no run for it");
        lesson(place, lesson.statement().text(), List.of(lesson.id()), runs);
    }

    /** Two operations of one output that give the same lesson become one, with the runs of both. */
    private void lesson(int place, String text, Collection<String> items, List<PastRun> runs) {
        Map.Entry<Integer, Checked> twin = Lists.find(
                List.copyOf(checked.entrySet()),
                each -> each.getValue().target() == null
                        && Paraphrase.isOf(text, each.getValue().operation().text()));
        DreamOperation first = twin == null ? null : twin.getValue().operation();
        String words = first == null ? text : first.text();
        List<PastRun> backing = Backing.ordered(
                twin == null
                        ? runs
                        : Stream.concat(twin.getValue().runs().stream(), runs.stream())
                                .toList());
        String id = ItemIds.pattern(input.renderer().source().totals().scope().key(), words);
        keep(
                twin == null ? place : twin.getKey(),
                new Checked(
                        operation(
                                DreamOperation.Type.ADD,
                                id,
                                words,
                                "",
                                first == null ? items : first.citedItems(),
                                backing,
                                Backing.ofLesson(backing)),
                        null,
                        backing));
        if (twin != null) {
            dropped.add(new Dream.Dropped(
                    place, "add", "", "repeats operation " + twin.getKey() + ", which took its runs"));
        }
    }

    private void checkRemoval(Item item, @Nullable Item into) {
        if (into != null) {
            require(!into.id().equals(item.id()), "merges an item into itself");
            require(into.origin() == item.origin() || into.origin() == Kind.PATTERN, "merges items of different kinds");
            allow(!item.rivals().contains(into.id()), "merges rival decisions");
            allow(!removed.contains(into.id()) && !mergeTargets.contains(item.id()), "chains merges");
        }
        allow(
                !unmended.contains(item.id()) && (into == null || !unmended.contains(into.id())),
                "depends on an operation that was dropped");
        allow(!mergeTargets.contains(item.id()), "removes an item that others were merged into");
        allow(removed.add(item.id()), "removes an item twice");
        if (into != null) {
            mergeTargets.add(into.id());
        }
    }

    /** Where nothing can be cited, runs that were in view are named all the same, for an erasure to follow. */
    private DreamOperation operation(
            DreamOperation.Type type,
            String id,
            String text,
            String intoId,
            Collection<String> items,
            List<PastRun> backing,
            Grounds grounds) {
        List<PastRun> runs = backing.isEmpty() && shown.uncitable()
                ? shown.runs().stream().limit(MAX_RUNS_IN_VIEW).toList()
                : backing;
        return new DreamOperation(
                type,
                id,
                List.of(),
                text,
                intoId,
                items.stream().limit(MAX_CITED_ITEMS).toList(),
                runs.stream().map(PastRun::id).toList(),
                grounds);
    }

    private void keep(int place, Checked operation) {
        bytes += Json.bytes(operation.operation()).length;
        checked.put(place, operation);
    }

    /** A merge into a line that is to change waits with that change. */
    private Engine.Proposal proposal() {
        List<DreamOperation> unproven = checked.values().stream()
                .filter(each -> each.target() != null
                        && !Backing.suffices(each.operation().type(), each.target(), each.runs(), input.renderer()))
                .map(Checked::operation)
                .toList();
        List<DreamOperation> all =
                checked.values().stream().map(Checked::operation).toList();
        return new Engine.Proposal(
                all,
                Lists.without(
                        all,
                        operation -> !unproven.contains(operation)
                                && unproven.stream()
                                        .noneMatch(held -> held.itemId().equals(operation.intoId()))),
                dropped,
                shown.runs());
    }

    private Item named(String name, String fault) {
        Item item = shown.item(name);
        require(item != null, fault);
        return Objects.requireNonNull(item);
    }

    private static void require(boolean condition, String fault) {
        if (!condition) {
            throw new Refusal(fault, true);
        }
    }

    private static void allow(boolean condition, String reason) {
        if (!condition) {
            throw new Refusal(reason, false);
        }
    }
}
