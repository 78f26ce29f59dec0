package dev.halom.benchmarks.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halom.benchmarks.report.Plan;
import dev.halom.benchmarks.workload.Workload;
import dev.halom.formats.event.Cause;
import dev.halom.formats.json.Json;
import dev.halom.text.redaction.Redactor;
import dev.halom.text.signature.Signatures;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Redaction and the signature beside Jackson's parse of the same event, under JMH. */
@State(Scope.Thread)
public class TextSuite {
    private static final int EVENTS = 4_096;
    private static final String PARSE = "Jackson parses an event";
    private static final String TEXT = "Redaction and signature";

    private final List<Workload.Event> events = Stream.generate(new Workload("default", 1, false, 1)::next)
            .limit(EVENTS)
            .toList();
    private final List<byte[]> bytes =
            events.stream().map(event -> event.json().getBytes(UTF_8)).toList();
    private int next;

    @Benchmark
    public JsonNode parse() throws IOException {
        return Json.MAPPER.readTree(bytes.get(next++ & (EVENTS - 1)));
    }

    @Benchmark
    public Cause redactAndSign() {
        return Signatures.of(Redactor.standard()
                .redact(events.get(next++ & (EVENTS - 1)).rows().get(0).error()));
    }

    public static void run(Plan plan) throws RunnerException {
        for (int round = 1; round <= plan.rounds(); round++) {
            OptionsBuilder options = new OptionsBuilder();
            options.include(TextSuite.class.getName())
                    .mode(Mode.AverageTime)
                    .timeUnit(TimeUnit.MICROSECONDS)
                    .forks(1)
                    .verbosity(VerboseMode.SILENT);
            options.warmupIterations(3)
                    .warmupTime(TimeValue.seconds(1))
                    .measurementIterations(2)
                    .measurementTime(TimeValue.seconds(1));
            for (RunResult result : new Runner(options.build()).run()) {
                plan.report()
                        .add(
                                round,
                                result.getParams().getBenchmark().endsWith("parse") ? PARSE : TEXT,
                                "µs",
                                result.getPrimaryResult().getScore(),
                                Double.NaN);
            }
        }
        plan.report().compare(TEXT, PARSE);
    }
}
