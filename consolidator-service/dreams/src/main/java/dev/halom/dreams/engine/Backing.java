package dev.halom.dreams.engine;

import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.Grounds;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.MaskedValue;
import dev.halom.formats.util.Lists;
import dev.halom.memory.lesson.Advisor;
import dev.halom.memory.lesson.LessonRenderer;
import dev.halom.text.transcript.ToolOutput;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Works out what the runs that an operation cites say for it. */
final class Backing {
    private static final int MAX_RUNS = 30;

    private Backing() {}

    /** Each once, failed ones first, as {@link Grounds} counts them. */
    static List<PastRun> ordered(List<PastRun> cited) {
        return cited.stream()
                .distinct()
                .sorted(Comparator.comparing(run -> !run.failed()))
                .limit(MAX_RUNS)
                .toList();
    }

    static Grounds ofLesson(List<PastRun> runs) {
        return Grounds.of(
                runs.size(), (int) runs.stream().filter(PastRun::failed).count());
    }

    /** A fix holds where its runs were, as a mined one does. */
    static Grounds ofFix(Item item, String fix, List<PastRun> runs, LessonRenderer renderer) {
        List<PastRun> own = Lists.without(runs, run -> !run.had(item));
        List<PastRun> witnesses = own.isEmpty() ? runs : own;
        List<String> labels = witnesses.isEmpty()
                ? List.of()
                : Lists.without(
                        witnesses.get(0).labels(),
                        label ->
                                !witnesses.stream().allMatch(run -> run.labels().contains(label)));
        Grounds counted = ofLesson(runs);
        return new Grounds(counted.runs(), counted.failed(), subject(item, fix, own, renderer), labels);
    }

    private static int subject(Item item, String fix, List<PastRun> own, LessonRenderer renderer) {
        List<String> onLine = new Advisor(renderer.source(), renderer.rules(), List.of())
                .forLine(item).subjects().stream().map(MaskedValue::value).toList();
        List<String> ofRuns = own.stream()
                .map(run -> run.subjects().getOrDefault(item.id(), ""))
                .filter(value -> !value.isEmpty())
                .distinct()
                .toList();
        String named = Stream.concat(ofRuns.stream(), onLine.stream())
                .filter(value -> ToolOutput.hasWord(fix, value))
                .findFirst()
                .orElse("");
        if (!named.isEmpty()) {
            return MaskedValue.hashOf(named);
        }
        // A fix that names no subject, and is drawn from several, is about the cause itself.
        if (ofRuns.size() > 1 || onLine.isEmpty()) {
            return MaskedValue.NONE;
        }
        return MaskedValue.hashOf(ofRuns.isEmpty() ? onLine.get(0) : ofRuns.get(0));
    }

    /** Whether a change to an item cites enough of its own runs. Taking away what runs earned needs more than one. */
    static boolean suffices(DreamOperation.Type type, Item item, List<PastRun> runs, LessonRenderer renderer) {
        if (item.counts().allRuns() < renderer.rules().promotionRuns()) {
            return true;
        }
        boolean takesAway = type == DreamOperation.Type.DEPRECATE
                || (type != DreamOperation.Type.MERGE && renderer.lesson(item).fix() != null);
        return runs.stream().filter(run -> run.had(item)).count() >= (takesAway ? 2 : 1);
    }
}
