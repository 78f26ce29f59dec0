package dev.halom.memory.learn;

import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.item.Item;
import dev.halom.memory.lesson.Lesson;
import dev.halom.memory.lesson.LessonRenderer;
import dev.halom.memory.lesson.Rank;
import dev.halom.memory.lesson.Read;
import dev.halom.memory.lesson.Selection;
import dev.halom.memory.lesson.WhyNot;
import dev.halom.text.redaction.Redactor;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Says of each lesson in a dream's output whether a read with no options gets it, once all the output is applied. */
final class Prospects {
    private Prospects() {}

    static List<DreamOutput.Effect> told(
            Draft draft, List<DreamOperation> operations, List<DreamOutput.Effect> effects, long at) {
        if (operations.stream().noneMatch(operation -> operation.type() == DreamOperation.Type.ADD)) {
            return effects;
        }
        LessonRenderer renderer = new LessonRenderer(new DraftItems(draft), draft.rules(), Redactor.standard(), at);
        List<String> served = Selection.of(Read.DEFAULT, renderer).lessons().stream()
                .map(Lesson::id)
                .toList();
        List<DreamOutput.Effect> told = new ArrayList<>(effects);
        for (int i = 0; i < operations.size(); i++) {
            Item item = operations.get(i).type() == DreamOperation.Type.ADD
                    ? draft.item(operations.get(i).itemId())
                    : null;
            if (item != null) {
                int line = served.indexOf(item.id()) + 1;
                told.set(i, effects.get(i).with(line, line > 0 ? "" : whyNot(item, renderer)));
            }
        }
        return told;
    }

    private static String whyNot(Item item, LessonRenderer renderer) {
        Read.Miss miss = Read.DEFAULT.excludes(item, renderer);
        if (miss != null || Rank.isBacked(item)) {
            return WhyNot.of(Objects.requireNonNullElse(miss, Read.Miss.RANK), renderer.lesson(item), Read.DEFAULT);
        }
        return "others rank higher, and it has " + item.counts().ofRuns().failures() + " of the " + Rank.BACKING_RUNS
                + " failed runs that earn a reserved line";
    }
}
