package dev.halom.memory.lesson;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Failure;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A fix from other task types of a namespace, for a failure that its own task type has none for. */
public final class BorrowedFix {
    private static final int MIN_TASK_TYPES = 2;

    private BorrowedFix() {}

    /**
     * The lesson of one of the task types that agree on a fix. Null if too few do, or if as many agree on another.
     *
     * @param own what the failure's own task type knows of it
     */
    public static @Nullable Lesson among(
            LessonRenderer own, Stream<LessonRenderer> others, Failure failure, Cause cause) {
        // What was deprecated, disputed or removed here must not come back from next door.
        String id = ItemIds.failure(own.source().totals().scope().key(), failure.tool(), cause.signature());
        if (own.source().family(id).stream()
                .anyMatch(item -> own.standing(item).status() == Standing.Status.DEPRECATED
                        || own.withholdsAdvice(item)
                        || Advisor.isFixRemoved(item))) {
            return null;
        }
        Map<String, List<Lesson>> byFix = new TreeMap<>();
        others.forEach(other -> {
            Lesson lesson = other.under(own.labels())
                    .match(other.source().totals().scope().key(), failure, cause);
            if (lesson != null && lesson.fix() != null) {
                byFix.computeIfAbsent(Names.sentence(lesson.fix()), fix -> new ArrayList<>())
                        .add(lesson);
            }
        });
        List<List<Lesson>> agreed = byFix.values().stream()
                .sorted(Comparator.comparingInt(lessons -> -lessons.size()))
                .toList();
        boolean isClear = !agreed.isEmpty()
                && agreed.get(0).size() >= MIN_TASK_TYPES
                && (agreed.size() == 1 || agreed.get(1).size() < agreed.get(0).size());
        return isClear ? agreed.get(0).get(0) : null;
    }
}
