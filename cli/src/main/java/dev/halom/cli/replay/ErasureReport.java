package dev.halom.cli.replay;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halom.formats.json.Json;
import dev.halom.formats.util.Texts;
import dev.halom.operations.erasure.Erasure;
import dev.halom.operations.erasure.Removed;
import dev.halom.operations.replay.UnfinishedErasure;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What {@code halom erase} says of an erasure that it would make or has made, for people and as JSON. */
record ErasureReport(List<String> lines, ObjectNode json) {
    private static final int SHOWN_IDS = 20;

    static ErasureReport planned(Erasure.Findings found, List<UnfinishedErasure> others) {
        List<String> lines = describe("Would remove", found.removed());
        if (!found.generations().isEmpty()) {
            lines.add("Would drop " + generations(found.generations()) + ".");
        }
        if (found.openTraces() > 0) {
            lines.add("Would drop the waiting spans of " + Texts.count(found.openTraces(), "trace") + ".");
        }
        if (found.inputs()) {
            lines.add("Would empty the input topics.");
        }
        if (found.isEmpty()) {
            lines.add("Nor does anything in the other generations or the input topics.");
        }
        ObjectNode json = Json.object()
                .put("erased", false)
                .putPOJO("removed", found.removed())
                .putPOJO("other_generations_to_drop", found.generations())
                .put("open_traces", found.openTraces())
                .put("inputs_to_empty", found.inputs());
        return new ErasureReport(lines, json).noting(others);
    }

    static ErasureReport done(Erasure.Result result, List<UnfinishedErasure> others) {
        List<String> lines = describe("Removed", result.removed());
        if (result.openTraces() > 0) {
            lines.add("Dropped the waiting spans of " + Texts.count(result.openTraces(), "trace") + ".");
        }
        lines.add("Generation %d is active. Dropped %s, and %s."
                .formatted(
                        result.generation(),
                        generations(result.droppedGenerations()),
                        result.emptiedInputs() ? "emptied the input topics" : "left the input topics as they were"));
        lines.add("Not reached:");
        result.unreached().forEach(place -> lines.add("  - " + place));
        lines.add(
                "  - Anything outside Halom: exports, disk backups, DEBUG_MEMORY logs, and what dreams sent to a model.");
        ObjectNode json = Json.object()
                .put("erased", true)
                .putPOJO("removed", result.removed())
                .put("generation", result.generation())
                .putPOJO("dropped_generations", result.droppedGenerations())
                .put("open_traces", result.openTraces())
                .put("emptied_inputs", result.emptiedInputs())
                .putPOJO("unreached", result.unreached());
        return new ErasureReport(lines, json).noting(others);
    }

    ErasureReport withUnknown(Erasure erasure) {
        List<String> ids = erasure.unknownIds();
        if (!ids.isEmpty()) {
            lines.add("No run in the journal has %s: %s%s"
                    .formatted(
                            Texts.count(ids.size(), "id"),
                            Texts.oneLine(String.join(", ", ids.subList(0, Math.min(ids.size(), SHOWN_IDS)))),
                            ids.size() > SHOWN_IDS ? ", and more that --json lists" : ""));
        }
        if (erasure.mayMissFoldedRuns()) {
            lines.add("Folded runs have no ids, and cannot be found. Erase what they may have left with --text -.");
        }
        json.putPOJO("unknown_ids", ids).put("folded_history", erasure.mayMissFoldedRuns());
        return this;
    }

    private ErasureReport noting(List<UnfinishedErasure> others) {
        if (!others.isEmpty()) {
            lines.add("Other erasures, whose items stay hidden:");
            others.forEach(other -> lines.add("  - " + other.message()));
        }
        json.putPOJO(
                "unfinished_erasures",
                others.stream().map(UnfinishedErasure::message).toList());
        return this;
    }

    private static List<String> describe(String verb, Removed removed) {
        List<String> lines = new ArrayList<>();
        if (removed.keptInsideWords() > 0) {
            lines.add("The text is only inside a longer word in %s. Pass --inside-words to erase it there too."
                    .formatted(Texts.count(removed.keptInsideWords(), "journal record")));
        }
        if (removed.isEmpty()) {
            lines.add("Nothing in the active generation matches.");
            return lines;
        }
        lines.add(verb + ", in " + Texts.oneLine(String.join(", ", removed.namespaces())) + ":");
        lines.add("  %s, whole or in part, of %s"
                .formatted(Texts.count(removed.records(), "journal record"), Texts.count(removed.runs(), "run")));
        lines.add(
                "  %s, and a share of %d more".formatted(Texts.count(removed.items(), "item"), removed.itemsChanged()));
        lines.add("  %s, %s, %s"
                .formatted(
                        Texts.count(removed.digests(), "transcript digest"),
                        Texts.count(removed.dreamOperations(), "dream operation"),
                        Texts.count(removed.curations(), "curation action")));
        removed.wholeNamespaces().forEach(name -> lines.add("  the whole namespace " + Texts.oneLine(name)));
        removed.wholeTaskTypes()
                .forEach(scope -> lines.add(
                        "  the whole task type " + Texts.oneLine(scope.taskType() + ", in " + scope.namespace())));
        return lines;
    }

    private static String generations(List<Integer> numbers) {
        return numbers.isEmpty()
                ? "no generation"
                : (numbers.size() == 1 ? "generation " : "generations ")
                        + numbers.stream().map(String::valueOf).collect(Collectors.joining(", "));
    }
}
