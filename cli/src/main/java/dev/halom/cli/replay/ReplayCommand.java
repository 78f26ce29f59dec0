package dev.halom.cli.replay;

import dev.halom.cli.shell.Table;
import dev.halom.formats.generation.Control;
import dev.halom.formats.generation.Generation;
import dev.halom.formats.json.Json;
import dev.halom.formats.json.Times;
import dev.halom.formats.util.HalomException;
import dev.halom.formats.util.Texts;
import dev.halom.memory.learn.Folding;
import dev.halom.operations.replay.Cluster;
import dev.halom.operations.replay.ControlLock;
import dev.halom.operations.replay.Difference;
import dev.halom.operations.replay.Replay;
import dev.halom.operations.replay.Thresholds;
import dev.halom.operations.replay.UnfinishedErasure;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Rebuild memory from the journal into a new generation, show what changes, and switch to it.",
            "Reads and writes go on. Thresholds stay as they are, unless given with --set or as variables."
        })
public final class ReplayCommand extends ClusterCommand {
    private static final int SHOWN_EXAMPLES = 20;
    private static final int MAX_PARTITIONS = 1_000;
    private static final Pattern AGE = Pattern.compile("(?i)([1-9]\\d{0,3})d");

    @Option(names = "--dry-run", description = "Stop at the difference, and drop the new generation.")
    private boolean dryRun;

    @Option(
            names = "--accept-loss",
            description =
                    "If the journal has lost records, rebuild from what is left and from the inputs that Kafka still has.")
    private boolean acceptLoss;

    @Option(names = "--partitions", paramLabel = "N", description = "Of the new generation. Default: as many as now.")
    private @Nullable Integer partitions;

    @Option(
            names = "--fold-before",
            paramLabel = "AGE",
            description = "Replace the runs that are older than this, such as 400d, with a summary of each item.")
    private @Nullable String foldBefore;

    @Option(
            names = {"--yes", "-y"},
            description = "Switch without asking. With no terminal it never asks.")
    private boolean yes;

    @Override
    void check() {
        if (partitions != null && (partitions < 1 || partitions > MAX_PARTITIONS)) {
            throw new HalomException("--partitions must be from 1 to " + MAX_PARTITIONS);
        }
        if (foldDays() > 0 && acceptLoss) {
            throw new HalomException("--fold-before needs a whole journal; recover first, and fold afterwards");
        }
    }

    private int foldDays() {
        Matcher age = AGE.matcher(Objects.requireNonNullElse(foldBefore, ""));
        if (foldBefore != null && !age.matches()) {
            throw new HalomException("--fold-before must be an age in days, from 1d to 9999d, such as 400d");
        }
        return foldBefore == null ? 0 : Integer.parseInt(age.group(1));
    }

    @Override
    int run(Cluster cluster) {
        Control control = cluster.control();
        Generation active = control.activeGeneration();
        // An erasure cannot finish in a generation that is damaged or has older rules, so that replay must come first.
        if (foldDays() > 0 || (active.runsHere() && !cluster.lostTopics().stops(active) && !acceptLoss)) {
            UnfinishedErasure.requireNone(control);
        }
        int count = Objects.requireNonNullElse(partitions, 0);
        try (ControlLock operator = new ControlLock(cluster);
                Replay replay = acceptLoss
                        ? Replay.acceptingLoss(operator, count)
                        : Replay.build(operator, count, foldDays())) {

            Difference difference = replay.difference();
            Map<String, String> thresholds =
                    Thresholds.changed(replay.from().rules(), replay.to().rules());
            describe(replay, thresholds);
            describe(difference);
            boolean switches = !dryRun && (yes || !canAsk() || difference.total() == 0 || confirms("Switch to it?"));
            if (switches) {
                replay.activate();
            }
            forPeople().println(outcome(replay, switches, cluster.lostTopics().stops(active)));

            printJson(Json.object()
                    .put("from", replay.from().number())
                    .put("generation", replay.to().number())
                    .put("switched", switches)
                    .put("partitions", replay.to().partitions())
                    .put("records", replay.records())
                    .put("corrected_times", replay.correctedTimes())
                    .putPOJO("folded", replay.folded())
                    .putPOJO("thresholds", thresholds)
                    .putPOJO("difference", difference));
        }
        return 0;
    }

    private String outcome(Replay replay, boolean switched, boolean fromIsDamaged) {
        int from = replay.from().number();
        if (!switched) {
            return "Nothing was switched: generation " + from + " stays active.";
        }
        if (replay.folded() != null) {
            return ("Generation %d is active. Generation %d still holds the old runs, and halom rollback goes back to it."
                            + " To free their space, run halom generations drop %2$d.")
                    .formatted(replay.to().number(), from);
        }
        String next = acceptLoss
                ? "Import your latest backup now. The old one is kept until you run"
                : fromIsDamaged ? "Drop the damaged one with" : "Go back with halom rollback, or drop the old one with";
        return "Generation %d is active. %s halom generations drop %d."
                .formatted(replay.to().number(), next, from);
    }

    private void describe(Replay replay, Map<String, String> thresholds) {
        PrintWriter out = forPeople();
        out.printf(
                "Replayed %s of generation %d into generation %d, with %s.%n",
                Texts.count(replay.records(), "journal record"),
                replay.from().number(),
                replay.to().number(),
                Texts.count(replay.to().partitions(), "partition"));
        out.println(
                thresholds.isEmpty() ? "Thresholds: as before." : "New thresholds: " + settingsLine(thresholds, ""));
        Folding.Result folded = replay.folded();
        if (folded != null) {
            out.printf(
                    "Folded %s from before %s into a summary of %s, and left out %s with too few runs.%n",
                    Texts.count(folded.records(), "journal record"),
                    Times.format(replay.foldBefore()).substring(0, "2000-01-01".length()),
                    Texts.count(folded.items(), "item"),
                    Texts.count(folded.droppedItems(), "item"));
        }
        if (replay.correctedTimes() > 0) {
            out.println("Corrected the time of " + Texts.count(replay.correctedTimes(), "record")
                    + " that lay ahead of this machine's clock.");
        }
    }

    static String settingsLine(Map<String, String> settings, String before) {
        return settings.entrySet().stream()
                .map(each -> before + each.getKey() + "=" + each.getValue())
                .collect(Collectors.joining(" "));
    }

    private void describe(Difference difference) {
        PrintWriter out = forPeople();
        out.printf(
                "Items: %d unchanged, %d changed, %d added, %d removed.%n",
                difference.unchanged(), difference.changed(), difference.added(), difference.removed());
        if (difference.moving() > 0) {
            out.println("Not compared, because runs were writing to them: " + Texts.count(difference.moving(), "item")
                    + ".");
        }
        if (difference.total() == 0) {
            return;
        }
        Table table = new Table("CHANGE", "ID", "NAMESPACE", "TASK TYPE", "ITEM");
        for (Difference.Example example :
                difference.examples().stream().limit(SHOWN_EXAMPLES).toList()) {
            List<Object> cells = new ArrayList<>(List.of(
                    Json.name(example.change()),
                    example.id(),
                    example.namespace(),
                    example.taskType(),
                    example.content()));
            if (!example.fields().isEmpty()) {
                cells.add("(" + String.join(", ", example.fields()) + ")");
            }
            table.row(cells.toArray());
        }
        table.print(out);
        if (difference.total() > SHOWN_EXAMPLES) {
            out.println("... and " + (difference.total() - SHOWN_EXAMPLES) + " more, with fewer runs.");
        }
    }
}
