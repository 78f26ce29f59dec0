package dev.halom.benchmarks.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halom.benchmarks.report.Plan;
import dev.halom.formats.event.EventKind;
import dev.halom.formats.event.EventWriter;
import dev.halom.formats.event.Report;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Rules;
import dev.halom.formats.journal.JournalBatcher;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.journal.Source;
import dev.halom.formats.json.Json;
import dev.halom.formats.json.JsonDocuments;
import dev.halom.memory.intake.Admission;
import dev.halom.memory.intake.EventReader;
import dev.halom.memory.learn.HeapMemory;
import dev.halom.text.redaction.Redactor;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.zip.GZIPInputStream;

/** All that ingest, admit and the learner do with a file of runs, beside Jackson parsing it. One thread, and no Kafka. */
public final class TranscriptSuite {
    private static final String PARSE = "Jackson parses a run";
    private static final String LEARN = "A run with its transcript, read and learned";
    private static final int MAX_RUNS = 5_000;

    /** The compiler needs several passes over a file to settle. */
    private static final int WARM_UPS = 3;

    private TranscriptSuite() {}

    public static void run(Plan plan, Path file) throws IOException {
        List<byte[]> runs = read(file);
        for (int round = 1 - WARM_UPS; round <= plan.rounds(); round++) {
            long start = cpuNanos();
            for (byte[] run : runs) {
                Json.MAPPER.readTree(run);
            }
            long parsed = cpuNanos();
            learn(runs);
            long learned = cpuNanos();
            plan.report().add(Math.max(0, round), PARSE, "µs", (parsed - start) / 1e3 / runs.size(), Double.NaN);
            plan.report().add(Math.max(0, round), LEARN, "µs", (learned - parsed) / 1e3 / runs.size(), Double.NaN);
        }
        plan.report().compare(LEARN, PARSE);
    }

    private static List<byte[]> read(Path file) throws IOException {
        try (InputStream bytes = Files.newInputStream(file);
                BufferedReader lines = new BufferedReader(new InputStreamReader(
                        file.toString().endsWith(".gz") ? new GZIPInputStream(bytes) : bytes, UTF_8))) {
            return lines.lines()
                    .filter(line -> !line.isBlank())
                    .limit(MAX_RUNS)
                    .map(line -> line.getBytes(UTF_8))
                    .toList();
        }
    }

    private static void learn(List<byte[]> runs) throws IOException {
        EventReader ingest = EventReader.forRequests(Redactor.standard());
        Admission admission = new Admission(Redactor.standard(), 1);
        HeapMemory memory = new HeapMemory(Rules.DEFAULT);
        JournalBatcher journal = new JournalBatcher(
                0, (scopeKey, timestamp, batch) -> JournalCodec.records(batch).forEach(memory::learn));
        long now = System.currentTimeMillis();
        for (byte[] run : runs) {
            try (JsonDocuments body = JsonDocuments.of(run, EventReader.FIELDS, JsonDocuments.MAX_NODES)) {
                JsonNode event = Objects.requireNonNull(body.next()).value();
                for (Report piece : ingest.read(event, EventKind.RUN, Scope.DEFAULT_NAMESPACE).stream()
                        .flatMap(report -> report.pieces().stream())
                        .toList()) {
                    Admission.Admitted admitted = (Admission.Admitted)
                            admission.admit(new Source(piece.kind().topic(), 0, 0), now, EventWriter.write(piece));
                    admitted.records().forEach(record -> journal.add(record, now));
                }
            }
        }
        journal.flush();
        memory.published();
    }

    private static long cpuNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }
}
