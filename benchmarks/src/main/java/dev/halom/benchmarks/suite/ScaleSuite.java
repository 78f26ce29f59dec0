package dev.halom.benchmarks.suite;

import dev.halom.benchmarks.report.Plan;
import dev.halom.benchmarks.report.Stopwatch;
import dev.halom.benchmarks.system.DevMode;
import dev.halom.benchmarks.workload.Workload;
import dev.halom.platform.storage.Folders;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Dev mode with ten times the events: its rate, its memory, and how long it takes to recover from {@code kill -9}. */
public final class ScaleSuite {
    private ScaleSuite() {}

    public static void run(Plan plan) {
        String small = String.format(Locale.ROOT, "%,d events", plan.events());
        String large = String.format(Locale.ROOT, "%,d events", 10L * plan.events());
        for (int round = 1; round <= plan.rounds(); round++) {
            load(plan, round, small, plan.events());
            load(plan, round, large, 10L * plan.events());
        }
        plan.report().compare("Dev mode, " + large, "Dev mode, " + small);
        plan.report().compare("Peak resident, " + large, "Peak resident, " + small);
    }

    private static void load(Plan plan, int round, String size, long events) {
        Path folder = plan.newFolder();
        Workload workload = new Workload("default", 1, false, round);
        try (DevMode halom = new DevMode(folder, Map.of())) {
            halom.send(
                    WriteSuite.CONNECTIONS,
                    Stream.generate(new Workload("warm-up", 1, false, 0)::next)
                            .limit(Plan.sized(0, plan.events()))
                            .iterator());
            halom.sync();
            Stopwatch watch = halom.stopwatch();
            halom.send(
                    WriteSuite.CONNECTIONS,
                    Stream.generate(workload::next).limit(events).iterator());
            halom.sync();
            plan.report()
                    .add(round, "Dev mode, " + size, "events/s", (double) events / watch.seconds(), watch.cpuSeconds());
            plan.report().add(round, "Peak resident, " + size, "MB", halom.peakResidentMegabytes(), Double.NaN);
        }
        Stopwatch recovery = Stopwatch.ofThisProcess();
        try (DevMode halom = new DevMode(folder, Map.of())) {
            halom.sync();
            plan.report().add(round, "Learning after kill -9, " + size, "s", recovery.seconds(), Double.NaN);
            plan.report().add(round, "Reads after kill -9, " + size, "s", halom.secondsUntilReads(), Double.NaN);
            halom.check(workload);
        }
        Folders.delete(folder);
    }
}
