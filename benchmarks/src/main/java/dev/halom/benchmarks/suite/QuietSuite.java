package dev.halom.benchmarks.suite;

import dev.halom.benchmarks.report.Plan;
import dev.halom.benchmarks.report.Stopwatch;
import dev.halom.benchmarks.system.DevMode;
import dev.halom.benchmarks.workload.Workload;
import dev.halom.platform.kafka.Pause;
import java.util.Map;
import java.util.stream.Stream;

/** Dev mode as most harnesses use it: one event in each request, and long rests. */
public final class QuietSuite {
    private static final String CPU = "µs/event";
    private static final long REST_MILLIS = 30_000;

    private QuietSuite() {}

    public static void run(Plan plan) {
        for (int round = 1; round <= plan.rounds(); round++) {
            try (DevMode halom = new DevMode(plan.newFolder(), Map.of())) {
                Workload workload = new Workload("default", 1, false, round);
                plan.report()
                        .add(round, "Single events, cold", CPU, send(halom, workload, plan.events() / 500), Double.NaN);
                send(halom, workload, plan.events() / 20);
                plan.report()
                        .add(round, "Single events, warm", CPU, send(halom, workload, plan.events() / 100), Double.NaN);
                halom.check(workload);
                Pause.forMillis(REST_MILLIS);
                Stopwatch watch = halom.stopwatch();
                Pause.forMillis(REST_MILLIS);
                plan.report().add(round, "Idle", "% of a core", 100 * watch.cpuSeconds() / watch.seconds(), Double.NaN);
            }
        }
    }

    /** Returns the processor time for each event, in microseconds. */
    private static double send(DevMode halom, Workload workload, int events) {
        Stopwatch watch = halom.stopwatch();
        halom.send(
                WriteSuite.CONNECTIONS,
                1,
                Stream.generate(workload::next)
                        .limit(events)
                        .map(Workload.Event::json)
                        .iterator());
        halom.sync();
        return watch.cpuSeconds() * 1e6 / events;
    }
}
