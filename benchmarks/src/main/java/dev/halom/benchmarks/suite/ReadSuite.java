package dev.halom.benchmarks.suite;

import dev.halom.benchmarks.report.Plan;
import dev.halom.benchmarks.report.Stopwatch;
import dev.halom.benchmarks.system.Connections;
import dev.halom.benchmarks.system.DevMode;
import dev.halom.benchmarks.system.Nginx;
import dev.halom.benchmarks.system.Postgres;
import dev.halom.benchmarks.system.Wrk;
import dev.halom.benchmarks.workload.Causes;
import dev.halom.benchmarks.workload.ToolCalls;
import dev.halom.benchmarks.workload.Workload;
import dev.halom.formats.util.HalomException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The top-five read, going round all task types, and the questions about one call. */
public final class ReadSuite {
    private static final String RATE = "reads/s";

    private ReadSuite() {}

    public static void besideOthers(Plan plan) throws SQLException {
        Path folder = plan.newFolder();
        try (DevMode halom =
                        new DevMode(plan.newFolder(), Map.of("HALOM_HOLDOUT", "0.2", "HALOM_LESSON_HOLDOUT", "0.2"));
                Postgres postgres = new Postgres(plan.newFolder(), WriteSuite.CONNECTIONS)) {
            Workload workload = new Workload("default", 1, false, 1);
            List<Workload.Event> events =
                    Stream.generate(workload::next).limit(plan.events() / 10).toList();
            halom.send(WriteSuite.CONNECTIONS, events.iterator());
            halom.sync();
            halom.check(workload);
            postgres.reset();
            postgres.write(events, 100);
            postgres.check(workload);
            postgres.analyze();
            Map<String, String> answers = new HashMap<>();
            IntStream.range(0, Workload.TASK_TYPES)
                    .forEach(number -> answers.put(Workload.taskType(number), halom.get(plain(number))));
            try (Nginx nginx = new Nginx(plan.newFolder(), answers)) {
                teachCalls(halom);
                List.<IntFunction<String>>of(ReadSuite::withRun, ReadSuite::match, ReadSuite::check)
                        .forEach(request -> warmUp(plan, halom, folder, request));
                for (int round = 0; round <= plan.rounds(); round++) {
                    read(plan, round, "Top-five read", halom.stopwatch(), folder, halom.url(), ReadSuite::plain);
                    read(
                            plan,
                            round,
                            "nginx, the same bytes",
                            nginx.stopwatch(),
                            folder,
                            nginx.url(),
                            number -> "/" + taskType(number));
                    read(
                            plan,
                            round,
                            "Read with labels",
                            halom.stopwatch(),
                            folder,
                            halom.url(),
                            ReadSuite::withLabels);
                    read(plan, round, "Match", halom.stopwatch(), folder, halom.url(), ReadSuite::match);
                    read(
                            plan,
                            round,
                            "Check after ten calls",
                            halom.stopwatch(),
                            folder,
                            halom.url(),
                            ReadSuite::check);
                    read(
                            plan,
                            round,
                            "Read with run_id and holdouts",
                            halom.stopwatch(),
                            folder,
                            halom.url(),
                            ReadSuite::withRun);
                    // Its back ends are gone, with their processor time, by when pgbench returns.
                    plan.report()
                            .add(
                                    round,
                                    "PostgreSQL, top five by index",
                                    RATE,
                                    postgres.readTopFive(plan.seconds()),
                                    Double.NaN);
                }
            }
            for (int round = 0; round <= plan.rounds(); round++) {
                readWhileWriting(plan, round, halom, workload, folder);
            }
            halom.check(workload);
        }
        plan.report().compare("Top-five read", "nginx, the same bytes");
        plan.report().compare("Top-five read", "PostgreSQL, top five by index");
        plan.report().compare("Read with labels", "nginx, the same bytes");
        plan.report().compare("Match", "Top-five read");
        plan.report().compare("Check after ten calls", "Top-five read");
        plan.report().compare("Read with run_id and holdouts", "Top-five read");
        plan.report().compare("Read during heavy writing", "Top-five read");
    }

    private static String plain(int number) {
        return "/v1/lessons?task_type=" + taskType(number);
    }

    private static String withRun(int number) {
        return plain(number) + "&run_id=run-" + number;
    }

    private static String withLabels(int number) {
        return plain(number) + "&labels=repo:shop-" + number % 3 + ",model:small";
    }

    private static String match(int number) {
        return "/v1/match\t" + ToolCalls.match(number);
    }

    private static String check(int number) {
        return "/v1/check\t" + ToolCalls.check(number);
    }

    private static String taskType(int number) {
        return Workload.taskType(number % Workload.TASK_TYPES);
    }

    /** An answer with no hint would be quicker, and prove nothing. */
    private static void teachCalls(DevMode halom) {
        halom.send(1, 100, ToolCalls.runs().iterator());
        halom.sync();
        String noHint = "\"hint\":\"\"";
        if (halom.post("/v1/match", ToolCalls.match(0)).contains(noHint)
                || halom.post("/v1/check", ToolCalls.check(0)).contains(noHint)
                || !halom.post("/v1/check", ToolCalls.check(1)).contains(noHint)) {
            throw new HalomException("a match or a check does not give the hint that its runs teach");
        }
    }

    private static void readWhileWriting(Plan plan, int round, DevMode halom, Workload workload, Path folder) {
        AtomicBoolean reading = new AtomicBoolean(true);
        Connections.inParallel(2, role -> {
            if (role == 0) {
                halom.send(
                        WriteSuite.CONNECTIONS,
                        Stream.generate(reading::get)
                                .takeWhile(Boolean::booleanValue)
                                .map(more -> workload.next())
                                .iterator());
                return;
            }
            try {
                read(
                        plan,
                        round,
                        "Read during heavy writing",
                        halom.stopwatch(),
                        folder,
                        halom.url(),
                        ReadSuite::plain);
            } finally {
                reading.set(false);
            }
        });
        halom.sync();
    }

    public static void withManyItems(Plan plan) {
        Path folder = plan.newFolder();
        String few = "Read with 1,000 items";
        String many = String.format(Locale.ROOT, "Read with %,d items", plan.events());
        try (DevMode small = filled(plan, 1_000);
                DevMode large = filled(plan, plan.events())) {
            warmUp(plan, small, folder, ReadSuite::plain);
            warmUp(plan, large, folder, ReadSuite::plain);
            for (int round = 0; round <= plan.rounds(); round++) {
                read(plan, round, few, small.stopwatch(), folder, small.url(), ReadSuite::plain);
                read(plan, round, many, large.stopwatch(), folder, large.url(), ReadSuite::plain);
            }
        }
        plan.report().compare(many, few);
    }

    /** Spread evenly over the task types, and sent as runs of five. */
    private static DevMode filled(Plan plan, int items) {
        DevMode halom = new DevMode(plan.newFolder(), Map.of());
        SplittableRandom random = new SplittableRandom(1);
        halom.send(
                WriteSuite.CONNECTIONS,
                IntStream.range(0, items / 5)
                        .mapToObj(run -> {
                            int firstCause = run / Workload.TASK_TYPES * 5;
                            return Workload.event(
                                    "default",
                                    IntStream.range(firstCause, firstCause + 5)
                                            .mapToObj(cause -> new Workload.Row(
                                                    run % Workload.TASK_TYPES,
                                                    "run-" + run,
                                                    cause,
                                                    Causes.error(cause, random)))
                                            .toList());
                        })
                        .iterator());
        halom.sync();
        if (halom.items() != items) {
            throw new HalomException("Halom has " + halom.items() + " items, and not " + items);
        }
        return halom;
    }

    /** The compiler needs longer than a round to settle. */
    private static void warmUp(Plan plan, DevMode halom, Path folder, IntFunction<String> path) {
        Wrk.perSecond(folder, halom.url(), path, 4 * plan.seconds());
    }

    private static void read(
            Plan plan, int round, String name, Stopwatch watch, Path folder, String url, IntFunction<String> path) {
        plan.report().add(round, name, RATE, Wrk.perSecond(folder, url, path, plan.seconds()), watch.cpuSeconds());
    }
}
