package dev.halom.cli.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halom.formats.json.Json;
import dev.halom.formats.util.HalomException;
import dev.halom.formats.util.Texts;
import dev.halom.operations.erasure.Erasure;
import dev.halom.operations.erasure.Target;
import dev.halom.operations.replay.Cluster;
import dev.halom.operations.replay.ControlLock;
import dev.halom.operations.replay.UnfinishedErasure;
import dev.halom.platform.storage.ListFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Remove runs, subjects, a namespace or a text from all of memory and its history, for good.",
            "It replays without the data, drops the other generations, and empties the input topics."
        })
public final class EraseCommand extends ClusterCommand {
    private static final int MAX_TEXT_BYTES = 64 * 1024;

    @Option(names = "--run", paramLabel = "ID", description = "Every event of this run, in any task type. Repeatable.")
    private List<String> runs = new ArrayList<>();

    @Option(
            names = "--subject",
            paramLabel = "ID",
            description = "Every event of the runs that named this subject_id. Repeatable.")
    private List<String> subjects = new ArrayList<>();

    @Option(names = "--runs-file", paramLabel = "FILE", description = "Run ids, one a line.")
    private @Nullable Path runsFile;

    @Option(names = "--subjects-file", paramLabel = "FILE", description = "Subject ids, one a line.")
    private @Nullable Path subjectsFile;

    @Option(names = "--text", paramLabel = "-", description = "Whatever has the text on standard input as whole words.")
    private @Nullable String text;

    @Option(names = "--inside-words", description = "With --text, also where it is a part of a longer word.")
    private boolean insideWords;

    @Option(
            names = "--namespace",
            paramLabel = "NAME",
            description = "Alone, all of this namespace. With one of the others, where to look.")
    private @Nullable String namespace;

    @Option(names = "--all-namespaces", description = "Erase a run or subject in each namespace that has its id.")
    private boolean everywhere;

    @Option(names = "--abandon", description = "Give up every unfinished erasure, and show its items again.")
    private boolean abandon;

    @Option(names = "--dry-run", description = "Only say what would be removed.")
    private boolean dryRun;

    @Option(
            names = {"--yes", "-y"},
            description = "Erase without asking.")
    private boolean yes;

    @Override
    void check() {
        runs.addAll(idsIn(runsFile));
        subjects.addAll(idsIn(subjectsFile));
        int given = (runs.isEmpty() && subjects.isEmpty() ? 0 : 1) + (text == null ? 0 : 1);
        if (abandon) {
            if (given > 0 || namespace != null || dryRun) {
                throw new HalomException("--abandon takes nothing to erase, and no --dry-run");
            }
            if (!yes && !canAsk()) {
                throw new HalomException(
                        "abandoning shows data that was to be erased, and there is no terminal to ask on; pass --yes");
            }
            return;
        }
        if (insideWords && text == null) {
            throw new HalomException("--inside-words goes with --text -");
        }
        if (given > 1 || (given == 0 && namespace == null)) {
            throw new HalomException(
                    "name one thing to erase: runs and subjects (--run ID, --subject ID), --namespace NAME or --text -");
        }
        // An unset shell variable must not widen what is erased.
        if (Stream.concat(runs.stream(), subjects.stream()).anyMatch(String::isBlank)
                || (namespace != null && namespace.isBlank())) {
            throw new HalomException("an id or a namespace is empty");
        }
        if (text != null && !text.equals("-")) {
            throw new HalomException(
                    "pass --text - and give the text on standard input, which keeps it out of the process list");
        }
        if (!yes && !dryRun && !canAsk()) {
            throw new HalomException(
                    "erasing cannot be undone, and there is no terminal to ask on; see what goes with --dry-run, then pass --yes");
        }
    }

    /** The file has no comments, since an id may begin with "#". */
    private static List<String> idsIn(@Nullable Path file) {
        List<String> ids = file == null
                ? List.of()
                : ListFile.text(file).lines().filter(line -> !line.isBlank()).toList();
        if (file != null && ids.isEmpty()) {
            throw new HalomException(file + " has no ids");
        }
        return ids;
    }

    private Target target() {
        String within = namespace == null ? "" : namespace.strip();
        if (!runs.isEmpty() || !subjects.isEmpty()) {
            return Target.runs(
                    runs.stream().map(String::strip).toList(),
                    subjects.stream().map(String::strip).toList(),
                    within);
        }
        if (text != null) {
            return insideWords ? Target.textInsideWords(readText(), within) : Target.text(readText(), within);
        }
        return Target.namespace(within);
    }

    @SuppressWarnings("SystemConsoleNull")
    private static String readText() {
        if (canAsk()) {
            char[] typed = Objects.requireNonNull(System.console()).readPassword("Text to erase (not shown): ");
            return typed == null ? "" : new String(typed);
        }
        try {
            byte[] bytes = System.in.readNBytes(MAX_TEXT_BYTES + 1);
            if (bytes.length > MAX_TEXT_BYTES) {
                throw new HalomException("the text is longer than 64 KiB; give a distinctive part of it");
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (IOException e) {
            throw new HalomException("standard input is not text in UTF-8", e);
        }
    }

    @Override
    int run(Cluster cluster) {
        if (abandon) {
            return abandon(cluster);
        }
        Erasure erasure = new Erasure(cluster, target());
        Erasure.Findings found = erasure.found();
        if (!everywhere) {
            erasure.ambiguousIds().forEach((id, namespaces) -> {
                throw new HalomException(
                        "the id %s is in the namespaces %s; choose one with --namespace, or pass --all-namespaces"
                                .formatted(Texts.oneLine(id), String.join(", ", namespaces)));
            });
        }
        if (dryRun || !yes) {
            ErasureReport plan = ErasureReport.planned(found, erasure.others()).withUnknown(erasure);
            plan.lines().forEach(forPeople()::println);
            if (dryRun || !confirms("Erase for good?")) {
                forPeople().println("Nothing was erased.");
                printJson(plan.json());
                return dryRun ? 0 : 1;
            }
        }
        try (ControlLock operator = new ControlLock(cluster)) {
            ErasureReport report =
                    ErasureReport.done(erasure.run(operator), erasure.others()).withUnknown(erasure);
            report.lines().forEach(forPeople()::println);
            printJson(report.json());
        }
        return erasure.isComplete() ? 0 : 1;
    }

    private int abandon(Cluster cluster) {
        int count = UnfinishedErasure.in(cluster.control()).size();
        String erasures = Texts.count(count, "unfinished erasure");
        if (count > 0) {
            if (!yes && !confirms("Give up " + erasures + ", and show the hidden items again?")) {
                return 1;
            }
            try (ControlLock operator = new ControlLock(cluster)) {
                Erasure.abandon(operator);
            }
        }
        forPeople()
                .println(count == 0 ? "No erasure is unfinished." : "Gave up " + erasures + ". Nothing is hidden now.");
        printJson(Json.object().put("abandoned", count));
        return 0;
    }
}
