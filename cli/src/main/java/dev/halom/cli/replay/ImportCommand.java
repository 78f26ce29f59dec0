package dev.halom.cli.replay;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halom.cli.langfuse.LangfuseImport;
import dev.halom.cli.shell.InputFile;
import dev.halom.cli.shell.KafkaOptions;
import dev.halom.cli.shell.ServerCommand;
import dev.halom.formats.config.ClientSettings;
import dev.halom.formats.config.Settings;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Rules;
import dev.halom.formats.json.Fields;
import dev.halom.formats.json.Json;
import dev.halom.formats.util.HalomException;
import dev.halom.formats.util.Texts;
import dev.halom.operations.backup.Import;
import dev.halom.operations.backup.ImportEntry;
import dev.halom.operations.backup.ImportReader;
import dev.halom.operations.replay.Cluster;
import dev.halom.operations.replay.Thresholds;
import dev.halom.platform.service.Redactors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Add a Halom export or another system's memory.json to memory, or traces with --from langfuse.",
            "A file is checked whole before anything is sent. Importing it again changes nothing."
        })
public final class ImportCommand extends ServerCommand {
    private static final String LANGFUSE = "langfuse";

    enum From {
        FILE,
        LANGFUSE
    }

    @Parameters(
            paramLabel = "FILE",
            arity = "0..1",
            description = "Plain or gzip; - is standard input. Needs Kafka: see --bootstrap-servers.")
    private String file = "";

    @Option(names = "--from", paramLabel = "SOURCE", description = "file or langfuse. Default: file.")
    private From from = From.FILE;

    @Option(names = "--dry-run", description = "Only check the file. Needs no server.")
    private boolean dryRun;

    /** Taken so that a script can pass it to every operation. */
    @Option(
            names = {"--yes", "-y"},
            hidden = true)
    boolean yes;

    @Mixin
    KafkaOptions kafka = new KafkaOptions();

    @Mixin(name = LANGFUSE)
    private LangfuseImport langfuse = new LangfuseImport();

    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec command;

    @Override
    public Integer call() {
        if (from == From.LANGFUSE) {
            if (!file.isEmpty() || dryRun) {
                throw new HalomException("--from langfuse takes neither a file nor --dry-run");
            }
            return langfuse.run(settings(), api(), out(), err(), wantsJson());
        }
        CommandLine.ParseResult given =
                Objects.requireNonNull(command).commandLine().getParseResult();
        for (var option : Objects.requireNonNull(command.mixins().get(LANGFUSE)).options()) {
            if (given.hasMatchedOption(option.longestName())) {
                throw new HalomException(option.longestName() + " goes with --from langfuse");
            }
        }
        return importFile();
    }

    private int importFile() {
        if (file.isEmpty()) {
            throw new HalomException("name the file to import, or pass --from langfuse");
        }
        Settings settings = dryRun ? settings() : Brokers.chosen(settings());
        try (InputFile input = InputFile.open(file)) {

            AtomicLong total = new AtomicLong();
            ImportReader checked = read(input, entry -> total.incrementAndGet());
            if (checked.rules() != null
                    && !settings.text(ClientSettings.NAMESPACE).isEmpty()) {
                throw new HalomException(
                        "an export keeps its own namespaces; leave out --namespace and HALOM_NAMESPACE");
            }
            ObjectNode answer =
                    Json.object().put("records", total.get()).putPOJO("merged_task_types", checked.mergedTaskTypes());
            List<String> lines = new ArrayList<>();
            if (dryRun) {
                lines.add(input.name() + " can be imported: " + Texts.count(total.get(), "record") + ".");
            } else {
                send(settings, input, checked, total.get(), answer, lines);
            }
            checked.mergedTaskTypes()
                    .forEach((taskType, spellings) -> lines.add(
                            "Merged the task types %s as %s.".formatted(String.join(", ", spellings), taskType)));
            return show(answer, () -> lines.forEach(line -> out().println(Texts.oneLine(line))));
        }
    }

    private ImportReader read(InputFile input, Consumer<ImportEntry> sink) {
        ImportReader reader = new ImportReader(
                Redactors.from(settings()),
                Fields.checkedName(
                        "--namespace",
                        settings()
                                .withDefault(ClientSettings.NAMESPACE, Scope.DEFAULT_NAMESPACE)
                                .text(ClientSettings.NAMESPACE)));
        input.forEach(document -> reader.read(document.value(), sink));
        if (!reader.fault().isEmpty()) {
            throw new HalomException(input.name() + ": " + reader.fault());
        }
        return reader;
    }

    private void send(
            Settings settings,
            InputFile input,
            ImportReader checked,
            long total,
            ObjectNode answer,
            List<String> lines) {
        try (Stages stages = new Stages(err());
                Cluster cluster = new Cluster(settings, stages);
                Import adding = new Import(cluster)) {
            AtomicLong done = new AtomicLong();
            read(input, entry -> {
                adding.add(entry);
                stages.update("Importing", done.incrementAndGet(), total);
            });
            Import.Result result = adding.finish();
            Rules exported = checked.rules();
            answer.putPOJO("added", result.added())
                    .put("skipped", result.skipped())
                    .put("overlapping", result.overlapping());
            lines.add("Imported "
                    + (exported == null
                            ? result.added().journal() + " of the file's " + total + " entries"
                            : ExportCommand.describe(result.added()))
                    + (result.skipped() == 0 ? "." : "; " + result.skipped() + " already there."));
            if (result.overlapping() > 0) {
                lines.add("Left out " + Texts.count(result.overlapping(), "journal record")
                        + " that could count twice: this memory covers the same time, and one of the two is folded.");
            }
            Map<String, String> thresholds = exported == null
                    ? Map.of()
                    : Thresholds.changed(cluster.control().activeGeneration().rules(), exported);
            answer.putPOJO("other_thresholds", thresholds);
            if (!thresholds.isEmpty()) {
                lines.add("The export was made under other thresholds. For the same items, run: halom replay "
                        + ReplayCommand.settingsLine(thresholds, "--set "));
            }
        }
    }
}
