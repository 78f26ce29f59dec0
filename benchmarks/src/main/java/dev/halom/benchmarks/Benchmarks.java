package dev.halom.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halom.benchmarks.report.Plan;
import dev.halom.benchmarks.report.Report;
import dev.halom.benchmarks.suite.DeadlineSuite;
import dev.halom.benchmarks.suite.PipelineSuite;
import dev.halom.benchmarks.suite.QuietSuite;
import dev.halom.benchmarks.suite.ReadSuite;
import dev.halom.benchmarks.suite.ScaleSuite;
import dev.halom.benchmarks.suite.TextSuite;
import dev.halom.benchmarks.suite.TranscriptSuite;
import dev.halom.benchmarks.suite.WriteSuite;
import dev.halom.formats.util.HalomException;
import dev.halom.platform.storage.Folders;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "benchmarks/run",
        mixinStandardHelpOptions = true,
        description = "Measure Halom beside Kafka's own limit, PostgreSQL and nginx, all on loopback.")
public final class Benchmarks implements Callable<Integer> {
    enum Suite {
        TEXT,
        TRANSCRIPTS,
        PIPELINE,
        THREADS,
        HTTP,
        QUIET,
        READS,
        ITEMS,
        SCALE,
        DEADLINES
    }

    @Parameters(
            paramLabel = "SUITE",
            description =
                    "Of text, transcripts, pipeline, threads, http, quiet, reads, items, scale and deadlines. Default: all")
    private List<Suite> suites = new ArrayList<>();

    @Option(names = "--rounds", description = "Measured rounds after the warm-up. Default: 3")
    private int rounds = 3;

    @Option(names = "--events", description = "The size that the others follow from. Default: 1000000")
    private int events = 1_000_000;

    @Option(names = "--seconds", description = "The length of each read test. Default: 4")
    private int seconds = 4;

    @Option(
            names = "--runs",
            paramLabel = "FILE",
            description = "JSON Lines for the transcripts suite. Default: the example runs")
    private Path runs = Path.of(System.getProperty("halom.example.runs", "examples/runs.jsonl"));

    public static void main(String[] args) {
        System.exit(new CommandLine(new Benchmarks())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof HalomException)) {
                        throw failure;
                    }
                    command.getErr().println("benchmarks: " + failure.getMessage());
                    return 1;
                })
                .execute(args));
    }

    @Override
    public Integer call() throws Exception {
        Path folder = Files.createTempDirectory("halom-benchmarks");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            ProcessHandle.current().descendants().toList().forEach(process -> {
                process.destroyForcibly();
                process.onExit().join();
            });
            Folders.delete(folder);
        }));
        Plan plan = new Plan(folder, rounds, events, seconds, new Report(new PrintWriter(System.out, true, UTF_8)));
        for (Suite suite : suites.isEmpty() ? List.of(Suite.values()) : suites) {
            switch (suite) {
                case TEXT -> TextSuite.run(plan);
                case TRANSCRIPTS -> TranscriptSuite.run(plan, runs);
                case QUIET -> QuietSuite.run(plan);
                case PIPELINE -> PipelineSuite.besideTheLimit(plan);
                case THREADS -> PipelineSuite.threadsAndHotTaskType(plan);
                case HTTP -> WriteSuite.run(plan);
                case READS -> ReadSuite.besideOthers(plan);
                case ITEMS -> ReadSuite.withManyItems(plan);
                case SCALE -> ScaleSuite.run(plan);
                case DEADLINES -> DeadlineSuite.run(plan);
            }
        }
        plan.report().printSummary();
        return 0;
    }
}
