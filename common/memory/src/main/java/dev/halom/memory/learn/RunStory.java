package dev.halom.memory.learn;

import dev.halom.formats.event.Labels;
import dev.halom.formats.event.Outcome;
import dev.halom.formats.experiment.Receipt;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Kind;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.RunState;
import dev.halom.formats.item.Totals;
import dev.halom.formats.json.Stored;
import dev.halom.formats.json.Times;
import dev.halom.memory.lesson.ItemSet;
import dev.halom.memory.lesson.Lesson;
import dev.halom.memory.lesson.LessonRenderer;
import dev.halom.text.redaction.Redactor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run, as the learner remembers it. Nothing is stored for this beyond the run's own state.
 *
 * @param lessons those that its receipts say it was served
 * @param withheld those that an experiment kept from it
 */
public record RunStory(
        String runId,
        String namespace,
        String taskType,
        Outcome outcome,
        String startedAt,
        @Nullable Double costUsd,
        Map<String, String> labels,
        @Nullable String traceId,
        boolean heldOut,
        List<Part> failures,
        List<Part> decisions,
        List<Part> lessons,
        List<Part> withheld) {
    /** @param content the item's line as it reads now; null if a cap has pushed the item out */
    public record Part(
            String id,
            @Nullable String tool,
            @Nullable String content,
            @Nullable String at,
            @Nullable Outcome outcome,
            @Nullable Boolean followed) {}

    /** The learner's stored values, by key. */
    public interface Values {
        byte @Nullable [] get(String key);
    }

    /** Null for a run that is unknown or forgotten. */
    public static @Nullable RunStory find(
            Values values, Rules rules, Redactor redactor, long now, Scope scope, String runId) {
        State state = stateOf(values);
        Totals totals = state.get(Key.totals(scope.key()));
        RunState run = state.get(Key.run(scope.key(), runId));
        if (totals == null || run == null || run.isForgotten(totals.clock(), rules)) {
            return null;
        }
        return new Teller(new Draft(state, rules, scope.key(), totals), redactor, now, run).tell(runId);
    }

    private static State stateOf(Values values) {
        return new State() {
            @Override
            public <T> @Nullable T get(Key<T> key) {
                byte[] bytes = values.get(key.name());
                return bytes == null ? null : Stored.decode(bytes, key.type());
            }

            @Override
            public <T> void scan(String prefix, Class<T> type, BiConsumer<String, T> visitor) {
                throw new UnsupportedOperationException("a run is read by its keys alone");
            }
        };
    }

    private record Teller(Draft memory, Redactor redactor, long now, RunState run) {
        RunStory tell(String runId) {
            List<Part> failures = new ArrayList<>();
            List<Part> decisions = new ArrayList<>();
            for (RunState.Entry entry : run.entries().stream()
                    .sorted(Comparator.comparingLong(RunState.Entry::at))
                    .toList()) {
                Item item = memory.item(entry.itemId());
                boolean isDecision = item != null && item.origin() == Kind.DECISION;
                (isDecision ? decisions : failures)
                        .add(part(
                                entry.itemId(),
                                item,
                                Times.format(entry.at()),
                                isDecision ? run.outcomeOf(entry) : null,
                                null));
            }
            Map<String, String> labels = new TreeMap<>();
            run.labels()
                    .forEach(label ->
                            labels.put(redactor.redact(Labels.name(label)), redactor.redact(Labels.value(label))));
            Receipt exposure = run.exposure();
            Scope scope = memory.totals().scope();
            String traceId = run.traceId().equals(RunState.OWN_ID) ? runId : run.traceId();
            return new RunStory(
                    runId,
                    scope.namespace(),
                    scope.taskType(),
                    run.outcome(),
                    Times.format(run.startedAt()),
                    run.costUsd(),
                    labels,
                    traceId.isEmpty() ? null : traceId,
                    exposure != null && exposure.heldOut(),
                    failures,
                    decisions,
                    served(),
                    exposure == null ? List.of() : withheld(exposure));
        }

        private List<Part> served() {
            Marks marks = new Marks(run.marks());
            List<Part> lessons = new ArrayList<>();
            for (String suffix : run.served()) {
                String id = ItemIds.prefix(memory.scopeKey()) + suffix;
                Item item = Lineage.resolve(memory, id);
                lessons.add(
                        part(id, item, null, null, item != null && marks.has(Marks.Of.FOLLOWED, item.serial(), 0, 0)));
            }
            return lessons;
        }

        private List<Part> withheld(Receipt exposure) {
            return exposure.lines().stream()
                    .filter(Receipt.Line::withheld)
                    .map(line -> part(line.itemId(), Lineage.resolve(memory, line.itemId()), null, null, null))
                    .toList();
        }

        private Part part(
                String id,
                @Nullable Item item,
                @Nullable String at,
                @Nullable Outcome outcome,
                @Nullable Boolean followed) {
            if (item == null) {
                return new Part(id, null, null, at, outcome, followed);
            }
            List<Item> withRivals = Stream.concat(
                            Stream.of(item),
                            item.rivals().stream().flatMap(rival -> Stream.ofNullable(memory.item(rival))))
                    .toList();
            ItemSet source = new ItemSet(memory.rules(), memory.totals(), withRivals, memory);
            Lesson lesson = new LessonRenderer(source, memory.rules(), redactor, now)
                    .under(run.labels())
                    .lesson(item);
            return new Part(item.id(), lesson.tool(), lesson.content(), at, outcome, followed);
        }
    }
}
