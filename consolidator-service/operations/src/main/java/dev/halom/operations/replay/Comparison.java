package dev.halom.operations.replay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halom.formats.generation.Generation;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.item.Published;
import dev.halom.formats.json.Json;
import dev.halom.formats.json.Stored;
import dev.halom.memory.lesson.ItemSet;
import dev.halom.memory.lesson.Lesson;
import dev.halom.memory.lesson.LessonRenderer;
import dev.halom.text.redaction.Redactor;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.apache.kafka.common.TopicPartition;

/** Compares two generations while both go on following the inputs. */
final class Comparison {
    private static final String STAGE = "Comparing";
    private static final int MAX_EXAMPLES = 50;

    /** The share of the heap that holds records. The rest is for decoding one task type at a time. */
    private static final long SLICE_BYTES = Runtime.getRuntime().maxMemory() / 4;

    private static final Set<String> SHOWN_WITH_VALUES =
            Set.of("kind", "status", "runs", "pinned", "weight", "score", "successes", "failures");
    private static final Comparator<Difference.Example> MOST_RUNS_FIRST = Comparator.comparingDouble(
                    (Difference.Example example) -> -example.runs())
            .thenComparing(Difference.Example::id);

    private final long now = System.currentTimeMillis();
    private final Map<Difference.Type, Long> counts = new EnumMap<>(Difference.Type.class);
    private final NavigableSet<Difference.Example> examples = new TreeSet<>(MOST_RUNS_FIRST);

    /** A fold is meant to take runs' ids and notes away. */
    private final Set<String> ignored;

    private long unchanged;
    private long moving;

    private Comparison(boolean folds) {
        this.ignored = folds ? Set.of("evidence", "disputes") : Set.of();
    }

    /**
     * The new generation is read at a point between two points of the old. An item that the old one did not write
     * between its two must therefore have had the same inputs in both.
     */
    static Difference of(Cluster cluster, Generation from, Generation to, boolean folds) {
        cluster.tryCatchUp(STAGE, from);
        Map<TopicPartition, Long> early = cluster.ends(List.of(from.lessons()));
        cluster.catchUp(STAGE, to);
        Map<TopicPartition, Long> middle = cluster.ends(List.of(to.lessons()));
        cluster.tryCatchUp(STAGE, from);
        Map<TopicPartition, Long> late = cluster.ends(List.of(from.lessons()));

        Comparison comparison = new Comparison(folds);
        String first = "";
        while (first != null) {
            LessonSlice slice = new LessonSlice(first, SLICE_BYTES);
            cluster.scan(
                    STAGE, Map.of(), middle, record -> slice.put(LessonSlice.Side.AFTER, record.key(), record.value()));
            cluster.scan(
                    STAGE, Map.of(), late, record -> slice.put(LessonSlice.Side.BEFORE, record.key(), record.value()));
            cluster.scan(STAGE, early, late, record -> slice.put(LessonSlice.Side.MOVING, record.key(), null));
            for (var sides : slice.taskTypes()) {
                comparison.compare(
                        comparison.lessons(from, sides.getOrDefault(LessonSlice.Side.BEFORE, Map.of())),
                        comparison.lessons(to, sides.getOrDefault(LessonSlice.Side.AFTER, Map.of())),
                        sides.getOrDefault(LessonSlice.Side.MOVING, Map.of()).keySet());
            }
            first = slice.next();
        }
        return comparison.result();
    }

    /** The items as the API would show them, by id. */
    private Map<String, Lesson> lessons(Generation generation, Map<String, byte[]> records) {
        List<Published> published = records.values().stream()
                .map(value -> Stored.decode(value, Published.class))
                .toList();

        Map<String, Lesson> lessons = new HashMap<>();
        for (ItemSet items : ItemSet.byScope(generation.rules(), published)) {
            LessonRenderer renderer = new LessonRenderer(items, generation.rules(), Redactor.standard(), now);
            items.all().forEach(item -> lessons.put(item.id(), renderer.lesson(item)));
        }
        return lessons;
    }

    private void compare(Map<String, Lesson> before, Map<String, Lesson> after, Set<String> written) {
        moving += written.stream().filter(ItemIds::isWellFormed).count();
        before.keySet().removeAll(written);
        after.keySet().removeAll(written);
        after.forEach((id, lesson) -> {
            Lesson old = before.remove(id);
            if (old == null) {
                note(Difference.Type.ADDED, lesson, List.of());
                return;
            }
            List<String> fields = old.equals(lesson) ? List.of() : fields(old, lesson);
            if (fields.isEmpty()) {
                unchanged++;
            } else {
                note(Difference.Type.CHANGED, lesson, fields);
            }
        });
        before.values().forEach(lesson -> note(Difference.Type.REMOVED, lesson, List.of()));
    }

    private List<String> fields(Lesson before, Lesson after) {
        JsonNode old = Json.MAPPER.valueToTree(before);
        JsonNode current = Json.MAPPER.valueToTree(after);
        Set<String> names = new LinkedHashSet<>();
        old.fieldNames().forEachRemaining(names::add);
        current.fieldNames().forEachRemaining(names::add);
        return names.stream()
                .filter(name -> !ignored.contains(name) && !old.path(name).equals(current.path(name)))
                .map(name -> SHOWN_WITH_VALUES.contains(name)
                        ? name + " " + old.path(name).asText() + " -> "
                                + current.path(name).asText()
                        : name)
                .toList();
    }

    private void note(Difference.Type type, Lesson lesson, List<String> fields) {
        counts.merge(type, 1L, Long::sum);
        examples.add(new Difference.Example(
                type,
                lesson.id(),
                lesson.namespace(),
                lesson.taskType(),
                lesson.runs().doubleValue(),
                lesson.content(),
                fields));
        if (examples.size() > MAX_EXAMPLES) {
            examples.pollLast();
        }
    }

    private Difference result() {
        return new Difference(
                unchanged,
                counts.getOrDefault(Difference.Type.ADDED, 0L),
                counts.getOrDefault(Difference.Type.REMOVED, 0L),
                counts.getOrDefault(Difference.Type.CHANGED, 0L),
                moving,
                List.copyOf(examples));
    }
}
